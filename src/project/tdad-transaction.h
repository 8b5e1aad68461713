#pragma once
#include "project/tdad-journal.h"
#include "project/tdad-project.h"
#include <json-glib/json-glib.h>

/* Written by each edit that the user makes, so that Auto-Pilot does not take it for an agent's. */
#define TDAD_EDIT_MARK TDAD_STATE_FOLDER "/edited"

/* One edit to the workflow files. It holds the project's edit lock, and starts from the files as
 * they are then, so two processes never lose each other's edits.
 *
 * Begin, change the JSON that tdad_transaction_open() returns, commit, and finish. Freeing the
 * transaction releases the lock. */
typedef struct TdadTransaction TdadTransaction;

/* Blocks until other edits are over. */
TdadTransaction *tdad_transaction_begin (const char *root, GError **error);

/* As it was at the start, or at the last commit. A commit frees the earlier one. */
const TdadProject *tdad_transaction_get_project (TdadTransaction *self);

/* The JSON of a folder's workflow file, to change in place; an empty one if there is no file.
 * A file that cannot be read fails here, and so is never overwritten. */
JsonObject *tdad_transaction_open (TdadTransaction *self, const char *folder_key, GError **error);

/* Writes the files whose content changed. A failure undoes the whole transaction. */
gboolean tdad_transaction_commit (TdadTransaction *self, GError **error);

/* Changes to other files go through this, so that they are undone with the rest. */
TdadJournal *tdad_transaction_get_journal (TdadTransaction *self);

/* With @has_succeeded, returns a journal of all that the transaction did, for Undo. Otherwise
 * undoes it all, and returns NULL. */
TdadJournal *tdad_transaction_finish (TdadTransaction *self, gboolean has_succeeded);

void tdad_transaction_free (TdadTransaction *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadTransaction, tdad_transaction_free)
