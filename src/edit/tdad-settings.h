#pragma once
#include "project/tdad-transaction.h"

/* Changes .tdad/config.json. Each call blocks and starts from the file as it is now. Unknown
 * keys, comments and layout are kept. If the file cannot be read or the value is wrong, the call
 * sets @error and changes nothing. */

/* @name is like `test.runner`, and @text as tdad_config_dup_text() gives it. */
gboolean tdad_settings_write (const char *root, const char *name, const char *text, GError **error);

/* @start is a command, or the address of a server that the user runs. NULL removes the server. */
gboolean tdad_settings_write_server (const char *root, const char *name, const char *start,
                                     const char *ready_path, GError **error);

/* Adds @member to a list of fixed choices, such as `test.layers`, or takes it out. */
gboolean tdad_settings_write_member (const char *root, const char *name, const char *member,
                                     gboolean is_in, GError **error);

/* For several changes at once, read the JSON, change it, and write it back. Writing does not check
 * the values. The `_in` form writes as part of @edit, and commits it. */
JsonObject *tdad_settings_read (const char *root, GError **error);
gboolean tdad_settings_replace (const char *root, JsonObject *json, GError **error);
gboolean tdad_settings_replace_in (TdadTransaction *edit, JsonObject *json, GError **error);

/* Only fills @server, a member of that JSON's `servers`. @ready_path may be NULL. */
void tdad_settings_describe_server (JsonObject *server, const char *start, const char *ready_path);
