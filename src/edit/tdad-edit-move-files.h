#pragma once
#include "project/tdad-relocation.h"
#include "project/tdad-transaction.h"

/* The files' part of moving a feature or a folder. */

/* Moves the files of @node, of @before, to @dir, where they take @name; and mends the imports of
 * the project's tests. */
TdadRelocation *tdad_edit_move_files (TdadTransaction *edit, const TdadProject *before,
                                      const TdadNode *node, const char *dir, const char *name,
                                      GError **error);
