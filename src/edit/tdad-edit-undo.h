#pragma once
#include "project/tdad-transaction.h"

/* Runs an edit of the plan so that it can be undone.
 *
 * tdad_edit_run() returns a TdadUndo. Passing that to tdad_undo_apply() undoes the edit, and
 * returns another TdadUndo that redoes it. On failure both return NULL, set @error and change
 * nothing. */
typedef struct TdadUndo TdadUndo;

typedef gboolean (*TdadEditFunc) (TdadTransaction *edit, gpointer data, GError **error);

/* Runs @func in a transaction: all of it happens, or none. Blocks. */
TdadUndo *tdad_edit_run (const char *root, TdadEditFunc func, gpointer data, GError **error);

/* Undoes the edit, and returns the TdadUndo that redoes it. Changes nothing if a later change
 * by anyone would be lost or broken. Blocks. */
TdadUndo *tdad_undo_apply (const TdadUndo *self, const char *root, GError **error);

/* Whether the edit changed nothing. */
gboolean tdad_undo_is_empty (const TdadUndo *self);

void tdad_undo_free (TdadUndo *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadUndo, tdad_undo_free)
