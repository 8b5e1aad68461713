/* Writes changes back into a JSON file that a person may have edited.
 *
 * Parse the file with tdad_json_parse(), change the object, and pass the old text together with the
 * changed object to tdad_json_rewrite(). The result differs from the old text only where the values
 * differ. Comments, trailing commas, indentation and line endings stay as they were.
 *
 * No comment is ever dropped. When a value is removed, the comments in and beside it stay behind in
 * its place. Members of an object are recognised by name. Elements of an array are recognised by
 * their "id" member, or else by their whole value.
 *
 * The call cannot fail. If @original is NULL or is not valid JSON, there is no layout to keep, and
 * the result is that of tdad_json_format(). */

#pragma once
#include <json-glib/json-glib.h>

char *tdad_json_rewrite (const char *original, JsonObject *changed);
