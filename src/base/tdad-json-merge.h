#pragma once
#include <json-glib/json-glib.h>

/* A three-way merge. Objects are merged member by member, and lists of objects by their `id`. If
 * both sides have changed any other value, @ours wins. @base may be NULL. The result shares values
 * with the three arguments.
 */
JsonObject *tdad_json_merge (JsonObject *base, JsonObject *ours, JsonObject *theirs);
