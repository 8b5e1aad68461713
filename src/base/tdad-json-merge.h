#pragma once
#include <json-glib/json-glib.h>

/* A three-way merge. Objects merge by member, and lists of objects by `id`. Where both sides have
 * changed any other value, ours wins. @base may be NULL. The result shares values with the others.
 */
JsonObject *tdad_json_merge (JsonObject *base, JsonObject *ours, JsonObject *theirs);
