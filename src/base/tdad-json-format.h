/* Formats a single JSON value. For a whole file, use tdad_json_format() or tdad_json_rewrite(). */

#pragma once
#include <json-glib/json-glib.h>

/* Uses the layout of tdad_json_format(). The first line is not indented. */
char *tdad_json_format_value (JsonNode *value);
