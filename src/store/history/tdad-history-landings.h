#pragma once
#include <json-glib/json-glib.h>

/* Each landing, with the flags and notes that it had. The store has those only for a feature's last
 * landing. Both calls block. */

/* Adds to the feature's last landing. @notes has TdadNotes. */
void tdad_history_describe_landing (const char *home, const char *key, const GPtrArray *notes);

/* Those of @features, which are TdadNodes, newest first, as `report --json` prints them. */
JsonArray *tdad_history_read_landings (const char *home, GPtrArray *features, GError **error);
