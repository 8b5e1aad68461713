#pragma once
#include "chat/tdad-chat-answer.h"
#include "chat/tdad-chat-change.h"
#include "project/tdad-transaction.h"

/* Writing the files in a chat's answer: all of them or none. Nothing is run. All calls block. */

typedef struct {
  GPtrArray *changes; /* TdadChatChange; without the files that stay as they are */
  guint n_unlabelled; /* code blocks that were passed over */
  char *fingerprint;  /* of the changes */
} TdadChatPreview;

/* What @answer would change. Writes nothing. The error says why it is refused. */
TdadChatPreview *tdad_chat_preview (const TdadProject *project, const char *answer, GError **error);
void tdad_chat_preview_free (TdadChatPreview *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadChatPreview, tdad_chat_preview_free)

/* Makes the changes of the preview that had @fingerprint, and fails if they would now be others.
 * Commits. */
gboolean tdad_chat_apply_in (TdadTransaction *edit, const char *answer, const char *fingerprint,
                             GError **error);
