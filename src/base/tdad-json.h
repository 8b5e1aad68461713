#pragma once
#include <json-glib/json-glib.h>

/* Reads and writes JSON through json-glib. The getters accept any input: where json-glib would warn
 * about a missing member or a wrong type, they return NULL or a default. */

/* Parses text whose top level is an object. Comments and trailing commas are allowed, as in
 * VS Code. Errors give the line. */
JsonObject *tdad_json_parse (const char *text, GError **error);

/* Parses a file in the same way. Errors name @path. */
JsonObject *tdad_json_read (const char *root, const char *path, GError **error);

/* Lays out as JSON.stringify (value, null, 2) does, so that a file which JavaScript wrote changes
 * only where it was edited. No final newline. */
char *tdad_json_format (JsonObject *object);

/* @text as a string in JSON, JavaScript or TOML, with its quotes. */
char *tdad_json_quote (const char *text);

/* Members of the wrong type count as absent, and @object may be NULL. All of them borrow. */
const char *tdad_json_get_string (JsonObject *object, const char *name);
JsonObject *tdad_json_get_object (JsonObject *object, const char *name);
JsonArray *tdad_json_get_array (JsonObject *object, const char *name);
gboolean tdad_json_get_boolean (JsonObject *object, const char *name);
double tdad_json_get_number (JsonObject *object, const char *name, double fallback);

/* As tdad_json_get_string(), but an absent member gives "". */
const char *tdad_json_get_text (JsonObject *object, const char *name);

/* A whole number from 0 to G_MAXINT, whatever the file says. An absent member gives 0. */
guint tdad_json_get_count (JsonObject *object, const char *name);

/* The strings in an array member. Never NULL. */
GStrv tdad_json_dup_strings (JsonObject *object, const char *name);

/* @strings may be NULL. */
void tdad_json_set_strings (JsonObject *object, const char *name, const char *const *strings);

/* A set of strings, as an object with `true` for each. Never NULL. Text that is not UTF-8 is left
 * out. */
GHashTable *tdad_json_dup_set (JsonObject *object, const char *name);
void tdad_json_set_set (JsonObject *object, const char *name, GHashTable *set);

/* @array may be NULL. Elements of the wrong type give NULL. */
guint tdad_json_length (JsonArray *array);
JsonObject *tdad_json_object_at (JsonArray *array, guint index);
const char *tdad_json_string_at (JsonArray *array, guint index);

const char *tdad_json_as_string (JsonNode *node);
gboolean tdad_json_is_number (JsonNode *node);

/* The member, which is made first if it is absent. */
JsonArray *tdad_json_ensure_array (JsonObject *object, const char *name);
JsonObject *tdad_json_ensure_object (JsonObject *object, const char *name);

/* Appends a new object to @array, which owns it. */
JsonObject *tdad_json_append_object (JsonArray *array);
