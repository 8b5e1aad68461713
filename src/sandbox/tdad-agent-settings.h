#pragma once
#include <glib.h>

/* What an agent's settings, in JSON or TOML, rely on. Pure. */

/* The paths in the commands of hooks, MCP servers and helpers. Each is absolute, or starts with
 * `~`. Paths in other settings are left out, since those may be rules that deny them. */
GPtrArray *tdad_agent_settings_list_command_paths (const char *text);

/* Whether they take a value from the variable @name. */
gboolean tdad_agent_settings_use_variable (const char *text, const char *name);
