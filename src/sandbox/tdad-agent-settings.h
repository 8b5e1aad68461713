#pragma once
#include <glib.h>

/* Finds the scripts and variables that an agent's settings refer to, so that the sandbox can
 * provide them. The functions search JSON or TOML as plain text, and touch no files. */

/* The paths in the commands of hooks, MCP servers and helpers. Each is absolute, or starts with
 * `~`. Paths in other settings are left out, since those may be rules that deny them. */
GPtrArray *tdad_agent_settings_list_command_paths (const char *text);

/* Whether they take a value from the variable @name. */
gboolean tdad_agent_settings_use_variable (const char *text, const char *name);
