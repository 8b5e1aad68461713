#pragma once
#include "project/tdad-transaction.h"

/* Undoes the answers that were applied, newest first. Each answer leaves a record in
 * .tdad/state/answers/, so any process can undo it. All calls block. */

/* The undo record for @changes, which are TdadChatChanges. Its hash also identifies them. */
char *tdad_chat_undo_format (GPtrArray *changes);

/* Stores that record. Call it before the changes are made. */
gboolean tdad_chat_undo_prepare_in (TdadTransaction *edit, GPtrArray *changes, GError **error);

/* Undoes the last answer, whichever process applied it, and returns the paths. Fails if one of
 * its files has been changed or sealed since. Commits. */
GPtrArray *tdad_chat_undo_in (TdadTransaction *edit, GError **error);

/* Fails if one of an answer's @paths has been sealed since. */
gboolean tdad_chat_undo_check_unsealed (const TdadProject *project, const char *const *paths,
                                        GError **error);
