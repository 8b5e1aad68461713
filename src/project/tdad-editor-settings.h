#pragma once
#include <json-glib/json-glib.h>

#define TDAD_EDITOR_SETTINGS_FILE ".vscode/settings.json"

/* What the VS Code extension's settings say, in the form of config.json. Never NULL. */
JsonObject *tdad_editor_settings_to_config (const char *root, GPtrArray *problems);
