#include "agent/tdad-preset.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-program.h"
#include "base/tdad-text.h"
#include "project/tdad-editor-settings.h"
#include <glib/gi18n.h>

#define CUSTOM_ID "custom"

static JsonObject *
load_presets (void)
{
  return tdad_json_parse (tdad_resource_get_text ("resources/agents/presets.json"), NULL);
}

static gboolean
check_program (const char *root, const TdadPreset *preset, GError **error)
{
  const char *name = preset->argv[0];
  g_autofree char *path
      = strchr (name, '/') != NULL ? g_canonicalize_filename (name, root) : g_strdup (name);
  g_autofree char *program = tdad_program_find (path);

  return program != NULL
         || tdad_fail_cannot_run (
             error, _("the agent's program “%s” is not installed or not on PATH"), name);
}

static TdadPreset *
new_custom (const TdadProject *project, GError **error)
{
  g_autoptr (TdadPreset) self = g_new0 (TdadPreset, 1);
  g_autoptr (GError) cause = NULL;

  if (project->config->agent_command == NULL) {
    tdad_fail_invalid (error, _("%s: the custom agent needs an agent.command"), TDAD_CONFIG_FILE);
    return NULL;
  }
  if (!g_shell_parse_argv (project->config->agent_command, NULL, &self->argv, &cause)) {
    tdad_fail_invalid (error, "%s: agent.command: %s", TDAD_CONFIG_FILE, cause->message);
    return NULL;
  }
  self->id = g_strdup (CUSTOM_ID);
  self->label = g_strdup (_("Custom command"));
  self->login_check = g_new0 (char *, 1);
  return g_steal_pointer (&self);
}

static TdadPreset *
new_from_data (const TdadProject *project, const char *id, JsonObject *data, GError **error)
{
  const char *script = tdad_json_get_string (data, "replays");
  const char *model_option = tdad_json_get_string (data, "modelOption");
  const char *own = project->config->agent_preset;

  if (script != NULL && !tdad_file_exists (project->root, script)) {
    tdad_fail_invalid (error, "%s", _("the replay agent works only in the example project"));
    return NULL;
  }
  /* A model that was chosen for one agent means nothing to another. */
  if (model_option != NULL && project->config->agent_model != NULL
      && (own == NULL || g_str_equal (own, id))) {
    json_array_add_string_element (tdad_json_get_array (data, "argv"), model_option);
    json_array_add_string_element (tdad_json_get_array (data, "argv"),
                                   project->config->agent_model);
  }

  TdadPreset *self = g_new0 (TdadPreset, 1);
  self->id = g_strdup (id);
  self->is_replay = script != NULL;
  self->label = g_strdup (self->is_replay ? _("Replay (prepared edits, no AI)")
                                          : tdad_json_get_string (data, "label"));
  self->argv = tdad_json_dup_strings (data, "argv");
  self->task_on_stdin = tdad_json_get_boolean (data, "taskOnStdin");
  self->login_check = tdad_json_dup_strings (data, "loginCheck");
  return self;
}

static TdadPreset *
new_runnable (const TdadProject *project, const char *id, GError **error)
{
  g_autoptr (JsonObject) presets = load_presets ();
  g_autoptr (TdadPreset) self = NULL;

  if (!tdad_preset_check_id (id, error))
    return NULL;
  self = g_str_equal (id, CUSTOM_ID)
             ? new_custom (project, error)
             : new_from_data (project, id, tdad_json_get_object (presets, id), error);
  return self != NULL && check_program (project->root, self, error) ? g_steal_pointer (&self)
                                                                    : NULL;
}

static const char *
get_own_id (const TdadProject *project)
{
  return project->config->agent_command != NULL ? CUSTOM_ID : project->config->agent_preset;
}

static void
fail_without_agent (const TdadProject *project, GError **error)
{
  g_autoptr (GPtrArray) available = tdad_preset_list_available (project);
  g_autoptr (GString) found = g_string_new (available->len == 0 ? _("none") : NULL);

  for (guint i = 0; i < available->len; i++)
    g_string_append_printf (found, "%s%s", i > 0 ? ", " : "",
                            ((TdadPreset *)available->pdata[i])->id);
  tdad_fail_invalid (error,
                     _("no agent is chosen; pass --agent NAME, or set agent.preset or "
                       "agent.command in %s. Agents found: %s"),
                     TDAD_CONFIG_FILE, found->str);
}

TdadPreset *
tdad_preset_choose (const TdadProject *project, const char *id, GError **error)
{
  if (id == NULL && (id = get_own_id (project)) != NULL && !tdad_preset_check_id (id, error)) {
    gboolean has_config = tdad_file_exists (project->root, TDAD_CONFIG_FILE);
    g_prefix_error (error, "%s: ", has_config ? TDAD_CONFIG_FILE : TDAD_EDITOR_SETTINGS_FILE);
    return NULL;
  }
  if (id != NULL)
    return new_runnable (project, id, error);
  fail_without_agent (project, error);
  return NULL;
}

GPtrArray *
tdad_preset_list_available (const TdadProject *project)
{
  g_autoptr (JsonObject) presets = load_presets ();
  g_autoptr (GList) ids = g_list_append (json_object_get_members (presets), CUSTOM_ID);
  GPtrArray *available = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_preset_free);

  for (GList *id = ids; id != NULL; id = id->next) {
    TdadPreset *preset = new_runnable (project, id->data, NULL);
    if (preset != NULL)
      g_ptr_array_insert (available, g_strcmp0 (get_own_id (project), id->data) == 0 ? 0 : -1,
                          preset);
  }
  return available;
}

gboolean
tdad_preset_check_id (const char *id, GError **error)
{
  g_autoptr (JsonObject) presets = load_presets ();
  g_autoptr (GList) ids = json_object_get_members (presets);
  g_autoptr (GString) known = g_string_new (NULL);

  if (json_object_has_member (presets, id) || g_str_equal (id, CUSTOM_ID))
    return TRUE;
  for (GList *each = ids; each != NULL; each = each->next)
    g_string_append_printf (known, "%s, ", (char *)each->data);
  g_string_append (known, CUSTOM_ID);
  return tdad_fail_invalid (error, _("there is no agent “%s”; the agents are %s"), id, known->str);
}

void
tdad_preset_free (TdadPreset *self)
{
  g_free (self->id);
  g_free (self->label);
  g_strfreev (self->argv);
  g_strfreev (self->login_check);
  g_free (self);
}

TdadPreset *
tdad_preset_choose_for_step (const TdadProject *project, const TdadAgentChoice *choice,
                             TdadStep step, GError **error)
{
  return tdad_preset_choose (project, choice->id, error);
}
