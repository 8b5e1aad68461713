#pragma once
#include <json-glib/json-glib.h>

/* Fills in @text, whose syntax is in docs/prompts.md. Values are never searched for further tags.
 * Errors name @path and the line. */
char *tdad_template_render (const char *path, const char *text, JsonObject *variables,
                            GError **error);
