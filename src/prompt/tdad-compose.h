#pragma once
#include <json-glib/json-glib.h>

/* Turns a template and its variables into a whole prompt. Set the variables with the helpers
 * below, and call tdad_compose(). It fails if the project's template cannot be read or is
 * invalid. */

/* Blocks. A whole prompt: the project's template @name or else ours, with the rules that every
 * step shares. Adds the shared variables to @variables. @done_file may be NULL. */
char *tdad_compose (const char *root, const char *name, JsonObject *variables,
                    const char *done_file, GError **error);

/* Sets a text variable. NULL gives an empty one, which unlike a missing one prints nothing. */
void tdad_variables_set (JsonObject *variables, const char *name, const char *text);

/* The same, and frees @text. */
void tdad_variables_take (JsonObject *variables, const char *name, char *text);
