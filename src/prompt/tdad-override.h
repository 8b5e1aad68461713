#pragma once
#include <glib.h>

/* Reads the templates in .tdad/prompts/, which replace the built-in ones; see docs/prompts.md. */

#define TDAD_PROMPTS_FOLDER ".tdad/prompts"

/* The project's own version of the template @name (`generate-bdd.md`), with LF line endings.
 * NULL without an error if it is missing, blank, or a copy that the VS Code extension put there
 * and nobody has edited. */
char *tdad_override_read (const char *root, const char *name, GError **error);

/* A template that is being edited, and is not saved. */
typedef struct {
  const char *name;
  const char *text;
} TdadOverrideDraft;

/* Until it is called with NULL, @draft stands in for its file, on this thread only. */
void tdad_override_set_draft (const TdadOverrideDraft *draft);
