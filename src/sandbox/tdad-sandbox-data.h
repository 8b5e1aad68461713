#pragma once
#include <json-glib/json-glib.h>

/* Gives access to resources/sandbox/contents.json, and expands the `~` and `$NAME` in the paths
 * of that file and of the agents' presets. */

/* Loaded once, and never freed. */
JsonObject *tdad_sandbox_data_get (void);

/* The user's home folder on the host. */
const char *tdad_sandbox_get_home (void);

/* The absolute paths that @pattern stands for. It may start with `~` or `$NAME`. */
GPtrArray *tdad_sandbox_expand (const char *pattern);

/* The same for each string in a list member. */
GPtrArray *tdad_sandbox_expand_all (JsonObject *object, const char *name);

/* @path with `~` for the home folder. */
char *tdad_sandbox_abbreviate (const char *path);
