#pragma once
#include "project/tdad-project.h"
#include "project/tdad-step.h"

#define TDAD_CHAT_FILES_KB 120

/* Makes prompts for a chat, which cannot read or write files. A chat prompt carries the files
 * that the task needs, and records which versions it showed (see tdad-chat-seen.h). Both calls
 * block. */

typedef struct {
  const TdadNode *feature;   /* the one whose files come first; may be NULL */
  const char *source_folder; /* whose code follows as far as there is room; NULL for none */
  gboolean with_workflows;
} TdadChatNeeds;

/* @prompt with the files that it names and those of @needs, masked, and how to answer. */
char *tdad_chat_prompt_wrap (const TdadProject *project, const char *prompt,
                             const TdadChatNeeds *needs, GError **error);

/* The chat form of tdad_manual_step_prompt(). */
char *tdad_chat_step_prompt (const TdadProject *project, const TdadNode *feature, TdadStep step,
                             GError **error);
