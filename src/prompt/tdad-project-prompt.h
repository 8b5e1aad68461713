#pragma once
#include <json-glib/json-glib.h>

/* The steps that an agent does for a whole project. */
typedef enum {
  TDAD_PROJECT_PROMPT_DOCS,
  TDAD_PROJECT_PROMPT_SCAFFOLD,
  TDAD_PROJECT_PROMPT_BLUEPRINT,
} TdadProjectPrompt;

/* Blocks. The text for that step, from the project's template or else ours. @inputs holds the
 * template's variables, as docs/prompt-variables.md lists them; a list may be an array of strings.
 * @root need not have a .tdad folder yet. @done_file is NULL when a person pastes the prompt. */
char *tdad_project_prompt_build (const char *root, TdadProjectPrompt kind, JsonObject *inputs,
                                 const char *done_file, GError **error);
