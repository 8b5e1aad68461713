#pragma once
#include <glib.h>

/* Parses a chat's answer into whole files; docs/chat.md has the accepted forms. Nothing here
 * touches the disk. An error that the chat could fix is in the domain TDAD_CHAT_FAULT. */

#define TDAD_CHAT_ANSWER_LIMIT_MB 4

typedef struct {
  char *path; /* as the answer spells it */
  char *text; /* with LF line endings */
} TdadChatFile;

/* The files in a chat's answer. */
typedef struct {
  GPtrArray *files;   /* TdadChatFile; never empty */
  guint n_unlabelled; /* code blocks that name no file, such as commands */
} TdadChatAnswer;

/* Fails, with the reason, if the answer is cut off, contains a diff or has no file. */
TdadChatAnswer *tdad_chat_answer_parse (const char *text, GError **error);
void tdad_chat_answer_free (TdadChatAnswer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadChatAnswer, tdad_chat_answer_free)

/* Fails at a line such as `// rest unchanged`, unless @before, which may be NULL, has it too. */
gboolean tdad_chat_file_check_whole (const TdadChatFile *self, const char *before, GError **error);
