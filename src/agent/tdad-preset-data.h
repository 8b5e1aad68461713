#pragma once
#include <json-glib/json-glib.h>

/* Reads resources/agents/presets.json, and fills in its templates. docs/adding-a-preset.md
 * describes the keys. @data is one agent's member of that file. Most code wants tdad-preset.h. */

JsonObject *tdad_preset_data_load (void);

/* The name or path by which its program starts; NULL if it is not installed. */
char *tdad_preset_data_find_program (JsonObject *data);

/* NULL if in that @form, it takes no model on its command line. */
const char *tdad_preset_data_get_model_option (JsonObject *data, JsonObject *form);

/* The command line in one @form, such as "unattended", with @permissions. @model may be NULL. */
GStrv tdad_preset_data_dup_argv (JsonObject *data, JsonObject *form, JsonObject *permissions,
                                 const char *model);

/* What allows @commands, as further arguments or as text. Empty if the agent does not take that. */
GStrv tdad_preset_data_dup_allow_argv (JsonObject *data, GStrv commands);
char *tdad_preset_data_dup_rules (JsonObject *data, GStrv commands);

/* Adds the `NAME=value` that @part, a form or a set of permissions, asks for. */
void tdad_preset_data_add_variables (GStrvBuilder *variables, JsonObject *part, const char *rules,
                                     gboolean is_interactive);

/* Adds those of its `defaults` that the environment does not set. */
void tdad_preset_data_add_defaults (GStrvBuilder *variables, JsonObject *data);

/* The name of a key in the environment that @program uses in place of its login, or NULL. */
char *tdad_preset_data_find_billed_key (JsonObject *presets, const char *program);

/* Matches a dialog of any agent, for a command that may start any. */
char *tdad_preset_data_dup_any_dialog (JsonObject *presets);

/* Whether @path, from a project's root, is or lies in any agent's `projectSettings`. */
gboolean tdad_preset_data_is_project_setting (const char *path);
