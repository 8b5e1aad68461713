#pragma once
#include "project/tdad-config-schema.h"

/* Loading and checking .tdad/config.json. */

/* Never fails: a wrong value is added to @problems and keeps its default. Without the file, it
 * takes what the VS Code extension's settings say. */
TdadConfig *tdad_config_load (const char *root, GPtrArray *problems);

/* Settings that are not saved yet. Check them first. */
TdadConfig *tdad_config_from_json (JsonObject *json);

/* Fails with the first value in @json that would be an error in config.json. */
gboolean tdad_config_check (JsonObject *json, GError **error);
