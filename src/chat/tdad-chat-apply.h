#pragma once
#include "chat/tdad-chat-answer.h"
#include "chat/tdad-chat-change.h"
#include "project/tdad-transaction.h"

/* Writes the files in a chat's answer, all of them or none, and runs nothing. Call
 * tdad_chat_preview() and show its changes. If a change needs consent, ask the user. Then pass
 * the preview's fingerprint to tdad_chat_apply_in(). All calls block. */

typedef struct {
  GPtrArray *changes; /* TdadChatChange; without the files that stay as they are */
  guint n_unlabelled; /* code blocks that name no file, and were skipped */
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
