#pragma once
#include "project/tdad-config-schema.h"

/* Settings as the text of a form's fields. */

/* A setting such as `test.runner` as a person types it: a list is words, quoted as in a shell. */
char *tdad_config_dup_text (const TdadConfig *self, const char *name);

/* The values that a setting takes, or NULL if it takes any. */
const char *const *tdad_config_get_choices (const char *name);

/* Turns typed text into the setting's JSON value, without checking it. Blank text gives null, which
 * means the default. For a list, it gives an empty list. */
JsonNode *tdad_config_parse_text (const char *name, const char *text, GError **error);
