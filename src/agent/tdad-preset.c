#include "agent/tdad-preset.h"

#include "agent/tdad-agent-kinds.h"
#include "agent/tdad-allow-list.h"
#include "agent/tdad-preset-data.h"
#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "process/tdad-confinement.h"
#include "process/tdad-search-path.h"
#include "project/tdad-editor-settings.h"
#include <glib/gi18n.h>

#define CUSTOM_ID "custom"

static gboolean
check_program (const char *root, const TdadPreset *preset, GError **error)
{
  const char *name = preset->argv[0];
  g_autofree char *path
      = strchr (name, '/') != NULL ? g_canonicalize_filename (name, root) : g_strdup (name);
  g_autofree char *program = tdad_search_path_find (path);

  return program != NULL
         || tdad_fail_cannot_run (
             error, _("the agent's program “%s” is not installed or not on PATH"), name);
}

static gboolean
wants_acp (const TdadConfig *config)
{
  return g_strcmp0 (config->agent_protocol, "acp") == 0;
}

static const char *
get_wanted_permissions (const TdadConfig *config, const TdadAgentChoice *choice)
{
  /* In the sandbox, no command can do harm. */
  if (tdad_confinement_is_on ())
    return "bypass";
  return choice->permissions != NULL ? choice->permissions : config->agent_permissions;
}

/* TDAD itself answers an ACP agent's requests for permission, so every such agent has every mode.
 */
static void
apply_acp (TdadPreset *self, const TdadProject *project, const TdadAgentChoice *choice)
{
  self->input = TDAD_INPUT_ACP;
  self->has_interactive = self->has_bypass = self->takes_model = self->takes_allow_list = TRUE;
  self->is_interactive = choice->interactive;
  self->bypasses = g_strcmp0 (get_wanted_permissions (project->config, choice), "bypass") == 0;
}

static TdadPreset *
new_custom (const TdadProject *project, const TdadAgentChoice *choice, JsonObject *presets,
            GError **error)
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
  self->allow_argv = g_new0 (char *, 1);
  self->variables = g_new0 (char *, 1);
  self->allowed = wants_acp (project->config) ? tdad_allow_list_dup (project) : g_new0 (char *, 1);
  if (wants_acp (project->config)) {
    self->model = g_strdup (choice->model);
    apply_acp (self, project, choice);
  } else {
    self->dialog = tdad_preset_data_dup_any_dialog (presets);
  }
  return g_steal_pointer (&self);
}

/* An agent that lacks a mode keeps to the list, which is the strictest. */
static const char *
choose_permissions (JsonObject *data, const TdadConfig *config, const TdadAgentChoice *choice)
{
  const char *wanted = get_wanted_permissions (config, choice);

  if (tdad_confinement_is_on () && json_object_has_member (data, "sandboxed"))
    return "sandboxed";
  return wanted != NULL && json_object_has_member (data, wanted) ? wanted : "list";
}

/* Beside an agent.command, agent.protocol is about that command alone. */
static const char *
choose_form (JsonObject *data, const TdadProject *project, const TdadAgentChoice *choice)
{
  const TdadConfig *config = project->config;
  JsonObject *unattended = tdad_json_get_object (data, "unattended");
  const TdadEventFormat *format
      = tdad_event_format_find (tdad_json_get_string (unattended, "format"));

  if (wants_acp (config) && config->agent_command == NULL && json_object_has_member (data, "acp"))
    return "acp";
  if (choice->interactive && json_object_has_member (data, "interactive"))
    return "interactive";
  if (format != NULL && format->is_needed != NULL && !format->is_needed (project->root))
    return "acp";
  return unattended != NULL ? "unattended" : "acp";
}

/* In OpenCode the last rule that matches wins. */
static char *
dup_rules (JsonObject *data, GStrv commands, gboolean is_interactive)
{
  g_autofree char *listed = tdad_preset_data_dup_rules (data, commands);
  g_autofree char *basics = tdad_preset_data_dup_rules (data, (GStrv)tdad_allow_list_basics);
  const char *template = tdad_json_get_string (data, "limitText");
  g_autofree char *limits = tdad_text_fill (template != NULL ? template : "", "unlisted",
                                            is_interactive ? "ask" : "deny", NULL);

  return g_strconcat (basics, limits, listed, NULL);
}

static void
apply_form (TdadPreset *self, JsonObject *form)
{
  const char *input = tdad_json_get_string (form, "input");

  self->input = input == NULL                 ? TDAD_INPUT_KEYS
                : g_str_equal (input, "task") ? TDAD_INPUT_TASK
                                              : TDAD_INPUT_MESSAGES;
  self->format = g_strdup (tdad_json_get_string (form, "format"));
  self->dialog = g_strdup (tdad_json_get_string (form, "dialog"));
}

static TdadPreset *
build (JsonObject *data, const TdadProject *project, const TdadAgentChoice *choice)
{
  TdadPreset *self = g_new0 (TdadPreset, 1);
  const char *mode = choose_permissions (data, project->config, choice);
  const char *form_name = choose_form (data, project, choice);
  JsonObject *form = tdad_json_get_object (data, form_name);
  JsonObject *of_mode = tdad_json_get_object (data, mode);
  JsonObject *of_form = tdad_json_get_object (of_mode, form_name);
  JsonObject *permissions = of_form != NULL ? of_form : of_mode;
  g_autoptr (GStrvBuilder) variables = g_strv_builder_new ();

  self->id = g_strdup (choice->id);
  self->label = g_strdup (tdad_json_get_string (data, "label"));
  self->login_check = tdad_json_dup_strings (data, "loginCheck");
  self->has_interactive = json_object_has_member (data, "interactive");
  self->has_interface = g_str_equal (
      choose_form (data, project, &(TdadAgentChoice){ .interactive = TRUE }), "interactive");
  self->has_auto_mode = json_object_has_member (data, "auto");
  self->has_bypass = json_object_has_member (data, "bypass");
  self->takes_model = json_object_has_member (data, "modelOption");
  self->takes_allow_list
      = json_object_has_member (data, "allowArgv") || json_object_has_member (data, "allowText");
  self->bypasses = g_str_equal (mode, "bypass") || g_str_equal (mode, "sandboxed");
  self->model = g_strdup (choice->model);
  self->has_model_in_argv = tdad_preset_data_get_model_option (data, form) != NULL;
  self->is_interactive = self->has_interactive && choice->interactive;
  apply_form (self, form);
  if (g_str_equal (form_name, "acp"))
    apply_acp (self, project, choice);

  self->argv = tdad_preset_data_dup_argv (data, form, permissions, choice->model);
  self->session_mode = g_strdup (tdad_json_get_string (permissions, "sessionMode"));
  self->note = g_strdup (tdad_json_get_string (data, "note"));
  self->allowed = tdad_allow_list_dup (project);
  self->allow_argv = tdad_preset_data_dup_allow_argv (data, self->allowed);
  self->rules = dup_rules (data, self->allowed, self->is_interactive);
  self->rules_file = g_strdup (tdad_json_get_string (permissions, "rulesFile"));
  tdad_preset_data_add_defaults (variables, data);
  tdad_preset_data_add_variables (variables, form, self->rules, self->is_interactive);
  tdad_preset_data_add_variables (variables, permissions, self->rules, self->is_interactive);
  self->variables = g_strv_builder_end (variables);
  return self;
}

static TdadPreset *
new_from_data (const TdadProject *project, const TdadAgentChoice *choice, JsonObject *data,
               GError **error)
{
  const char *script = tdad_json_get_string (data, "replays");

  if (script != NULL && !tdad_file_exists (project->root, script)) {
    tdad_fail_invalid (error, "%s", _("the replay agent works only in the example project"));
    return NULL;
  }

  TdadPreset *self = build (data, project, choice);
  self->is_replay = script != NULL;
  if (self->is_replay)
    self->label = g_strdup (_("Replay (prepared edits, no AI)"));
  return self;
}

static TdadPreset *
new_runnable (const TdadProject *project, const TdadAgentChoice *choice, GError **error)
{
  g_autoptr (JsonObject) presets = tdad_preset_data_load ();
  g_autoptr (TdadPreset) self = NULL;

  if (!tdad_preset_check_id (choice->id, error))
    return NULL;
  self = g_str_equal (choice->id, CUSTOM_ID)
             ? new_custom (project, choice, presets, error)
             : new_from_data (project, choice, tdad_json_get_object (presets, choice->id), error);
  if (self == NULL || !check_program (project->root, self, error))
    return NULL;

  g_autofree char *key = tdad_preset_data_find_billed_key (presets, self->argv[0]);
  if (key != NULL)
    self->billing
        = g_strdup_printf (_("%s is set, so %s bills that key and not your subscription. "
                             "To use a subscription, unset it before you start TDAD."),
                           key, self->label);
  return g_steal_pointer (&self);
}

/* A model that was chosen for one agent means nothing to another. */
static const char *
get_own_model (const TdadConfig *config, const char *id)
{
  return config->agent_preset == NULL || g_strcmp0 (config->agent_preset, id) == 0
             ? config->agent_model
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

static gboolean
check_configured_id (const TdadProject *project, const char *id, GError **error)
{
  gboolean has_config = tdad_file_exists (project->root, TDAD_CONFIG_FILE);

  if (tdad_preset_check_id (id, error))
    return TRUE;
  g_prefix_error (error, "%s: ", has_config ? TDAD_CONFIG_FILE : TDAD_EDITOR_SETTINGS_FILE);
  return FALSE;
}

/* Fills in what the user left to the project's settings. */
static gboolean
complete_choice (const TdadProject *project, TdadAgentChoice *choice, TdadStep step, GError **error)
{
  const TdadConfig *config = project->config;

  if ((step == TDAD_STEP_TESTS || step == TDAD_STEP_CHALLENGE)
      && config->agent_tests_preset != NULL) {
    choice->id = config->agent_tests_preset;
    choice->model = config->agent_tests_model;
    return check_configured_id (project, choice->id, error);
  }
  if (choice->id == NULL) {
    choice->id = get_own_id (project);
    if (choice->id == NULL)
      fail_without_agent (project, error);
    if (choice->id == NULL || !check_configured_id (project, choice->id, error))
      return FALSE;
  }
  if (choice->model == NULL)
    choice->model = get_own_model (config, choice->id);
  return TRUE;
}

TdadPreset *
tdad_preset_choose_for_step (const TdadProject *project, const TdadAgentChoice *choice,
                             TdadStep step, GError **error)
{
  TdadAgentChoice complete = *choice;
  g_autoptr (TdadPreset) self = complete_choice (project, &complete, step, error)
                                    ? new_runnable (project, &complete, error)
                                    : NULL;

  if (self != NULL && self->input != TDAD_INPUT_ACP && wants_acp (project->config)
      && g_strcmp0 (self->id, get_own_id (project)) == 0) {
    tdad_fail_invalid (error,
                       _("%s: agent.protocol is “acp”, which %s does not speak; remove that "
                         "setting, or choose an agent that does"),
                       TDAD_CONFIG_FILE, self->label);
    return NULL;
  }
  return g_steal_pointer (&self);
}

TdadPreset *
tdad_preset_choose (const TdadProject *project, const char *id, GError **error)
{
  return tdad_preset_choose_for_step (project, &(TdadAgentChoice){ .id = id }, TDAD_STEP_FIX,
                                      error);
}

/* @sign is `~/PATH`, `$NAME/PATH` or `$NAME`. */
static gboolean
is_present (const char *sign)
{
  const char *rest = sign + strcspn (sign, "/");
  g_autofree char *name
      = sign[0] == '$' ? g_strndup (sign + 1, rest - sign - 1) : g_strdup ("HOME");
  const char *value = tdad_host_getenv (name);
  g_autofree char *path = g_strconcat (value != NULL ? value : "", rest, NULL);

  return !tdad_text_is_blank (value) && (rest[0] == '\0' || g_file_test (path, G_FILE_TEST_EXISTS));
}

/* Other tools are called `goose` or `copilot` too. Starting one to ask could do anything, so the
 * agent's own settings have to show that the user has it. */
static gboolean
is_installed (JsonObject *data, gboolean is_chosen)
{
  g_autofree char *program = tdad_preset_data_find_program (data);
  g_auto (GStrv) signs = tdad_json_dup_strings (data, "offerIf");
  gboolean is_agent = is_chosen || signs[0] == NULL;

  for (guint i = 0; program != NULL && !is_agent && signs[i] != NULL; i++)
    is_agent = is_present (signs[i]);
  return program != NULL && is_agent;
}

GPtrArray *
tdad_preset_list_available (const TdadProject *project)
{
  g_autoptr (JsonObject) presets = tdad_preset_data_load ();
  g_autoptr (GList) ids = g_list_append (json_object_get_members (presets), CUSTOM_ID);
  GPtrArray *available = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_preset_free);

  for (GList *id = ids; id != NULL; id = id->next) {
    TdadAgentChoice choice = { .id = id->data, .model = get_own_model (project->config, id->data) };
    JsonObject *data = tdad_json_get_object (presets, id->data);
    gboolean is_own = g_strcmp0 (get_own_id (project), id->data) == 0;
    /* Most are not installed, and making a preset reads the project's files. */
    TdadPreset *preset = data == NULL || is_installed (data, is_own)
                             ? new_runnable (project, &choice, NULL)
                             : NULL;

    if (preset != NULL)
      g_ptr_array_insert (available, is_own ? 0 : -1, preset);
  }
  return available;
}

gboolean
tdad_preset_check_id (const char *id, GError **error)
{
  g_autoptr (JsonObject) presets = tdad_preset_data_load ();
  g_autoptr (GList) ids = json_object_get_members (presets);
  g_autoptr (GString) known = g_string_new (NULL);

  if (json_object_has_member (presets, id) || g_str_equal (id, CUSTOM_ID))
    return TRUE;
  for (GList *each = ids; each != NULL; each = each->next)
    g_string_append_printf (known, "%s, ", (char *)each->data);
  g_string_append (known, CUSTOM_ID);
  return tdad_fail_invalid (error, _("there is no agent “%s”; the agents are %s"), id, known->str);
}

GStrv
tdad_preset_list_rule_patterns (void)
{
  g_autoptr (JsonObject) presets = tdad_preset_data_load ();
  g_autoptr (GList) ids = json_object_get_members (presets);
  g_autoptr (GStrvBuilder) patterns = g_strv_builder_new ();

  for (GList *id = ids; id != NULL; id = id->next) {
    g_auto (GStrv) own
        = tdad_json_dup_strings (tdad_json_get_object (presets, id->data), "userFiles");
    g_strv_builder_addv (patterns, (const char **)own);
  }
  return g_strv_builder_end (patterns);
}

void
tdad_preset_free (TdadPreset *self)
{
  g_free (self->id);
  g_free (self->label);
  g_free (self->billing);
  g_free (self->model);
  g_free (self->session_mode);
  g_free (self->note);
  g_strfreev (self->allowed);
  g_strfreev (self->argv);
  g_strfreev (self->login_check);
  g_strfreev (self->allow_argv);
  g_strfreev (self->variables);
  g_free (self->rules);
  g_free (self->rules_file);
  g_free (self->format);
  g_free (self->dialog);
  g_free (self);
}
