#pragma once
#include "project/tdad-transaction.h"

/* What it takes to undo one edit. */
typedef struct TdadUndo TdadUndo;

typedef gboolean (*TdadEditFunc) (TdadTransaction *edit, gpointer data, GError **error);

/* Runs @func in a transaction: all of it happens, or none. Blocks. */
TdadUndo *tdad_edit_run (const char *root, TdadEditFunc func, gpointer data, GError **error);

/* Takes the edit back, and returns what takes that back in turn. Changes nothing if a later change
 * by anyone would be lost or broken. Blocks. */
TdadUndo *tdad_undo_apply (const TdadUndo *self, const char *root, GError **error);

/* Whether the edit changed nothing. */
gboolean tdad_undo_is_empty (const TdadUndo *self);

void tdad_undo_free (TdadUndo *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadUndo, tdad_undo_free)
