#pragma once
#include "project/tdad-transaction.h"

/* Taking answers back, the newest first. All calls block. */

/* What it takes to undo @changes, which are TdadChatChanges. It also tells them from any others. */
char *tdad_chat_undo_format (GPtrArray *changes);

/* Keeps that, before the changes are made. */
gboolean tdad_chat_undo_prepare_in (TdadTransaction *edit, GPtrArray *changes, GError **error);

/* Takes back the last answer, whichever process applied it, and returns the paths. Fails if one of
 * its files has been changed or sealed since. Commits. */
GPtrArray *tdad_chat_undo_in (TdadTransaction *edit, GError **error);

/* Fails if one of an answer's @paths has been sealed since. */
gboolean tdad_chat_undo_check_unsealed (const TdadProject *project, const char *const *paths,
                                        GError **error);
