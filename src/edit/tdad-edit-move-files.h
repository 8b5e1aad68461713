#pragma once
#include "project/tdad-relocation.h"
#include "project/tdad-transaction.h"

/* The part of a move that deals with files. tdad-edit-move.c changes the workflow files, and
 * calls this for everything else. */

/* Moves the files of @node to @dir, renames them after @name, and updates the imports of the
 * project's tests. @node belongs to @before, the project as it was before the move. Returns the
 * mapping from old paths to new, or NULL with @error. */
TdadRelocation *tdad_edit_move_files (TdadTransaction *edit, const TdadProject *before,
                                      const TdadNode *node, const char *dir, const char *name,
                                      GError **error);
