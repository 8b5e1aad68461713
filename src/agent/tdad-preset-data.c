#include "agent/tdad-preset-data.h"

#include "agent/tdad-allow-list.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"

JsonObject *
tdad_preset_data_load (void)
{
  return tdad_json_parse (tdad_resource_get_text ("resources/agents/presets.json"), NULL);
}

/* An agent that lacks a mode keeps to the list, which is the strictest. */
static const char *
choose_permissions (JsonObject *data, const TdadConfig *config, const TdadAgentChoice *choice)
{
  const char *wanted
      = choice->permissions != NULL ? choice->permissions : config->agent_permissions;

  return wanted != NULL && json_object_has_member (data, wanted) ? wanted : "list";
}

static GStrv
dup_argv (JsonObject *data, JsonObject *form, JsonObject *permissions, const char *model)
{
  g_autoptr (GStrvBuilder) argv = g_strv_builder_new ();
  g_auto (GStrv) of_form = tdad_json_dup_strings (form, "argv");
  g_auto (GStrv) of_permissions = tdad_json_dup_strings (permissions, "argv");
  const char *model_option = tdad_json_get_string (data, "modelOption");

  g_strv_builder_add (argv, tdad_json_get_string (data, "program"));
  g_strv_builder_addv (argv, (const char **)of_form);
  g_strv_builder_addv (argv, (const char **)of_permissions);
  if (model_option != NULL && !tdad_text_is_blank (model))
    g_strv_builder_add_many (argv, model_option, model, NULL);
  return g_strv_builder_end (argv);
}

static GStrv
dup_allow_argv (JsonObject *data, GStrv commands)
{
  g_auto (GStrv) templates = tdad_json_dup_strings (data, "allowArgv");
  g_autoptr (GStrvBuilder) argv = g_strv_builder_new ();

  for (guint i = 0; commands[i] != NULL; i++) {
    for (guint j = 0; templates[j] != NULL; j++) {
      g_autofree char *argument = tdad_text_fill (templates[j], "command", commands[i], NULL);
      g_strv_builder_add (argv, argument);
    }
  }
  return g_strv_builder_end (argv);
}

static char *
dup_rules (JsonObject *data, GStrv commands)
{
  const char *template = tdad_json_get_string (data, "allowText");
  GString *rules = g_string_new (NULL);

  for (guint i = 0; template != NULL && commands[i] != NULL; i++) {
    g_autoptr (GString) escaped = g_string_new (commands[i]);

    /* The same in JSON and TOML. */
    g_string_replace (escaped, "\\", "\\\\", 0);
    g_string_replace (escaped, "\"", "\\\"", 0);

    g_autofree char *rule = tdad_text_fill (template, "command", escaped->str, NULL);
    g_string_append (rules, rule);
  }
  return g_string_free (rules, FALSE);
}

static void
add_variables (GStrvBuilder *variables, JsonObject *part, const TdadPreset *preset)
{
  g_auto (GStrv) templates = tdad_json_dup_strings (part, "variables");

  for (guint i = 0; templates[i] != NULL; i++) {
    g_autofree char *variable = tdad_text_fill (templates[i], "rules", preset->rules, "unlisted",
                                                preset->is_interactive ? "ask" : "deny", NULL);
    g_strv_builder_add (variables, variable);
  }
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

TdadPreset *
tdad_preset_data_build (JsonObject *data, const TdadProject *project, const TdadAgentChoice *choice)
{
  TdadPreset *self = g_new0 (TdadPreset, 1);
  const char *mode = choose_permissions (data, project->config, choice);
  JsonObject *permissions = tdad_json_get_object (data, mode);
  g_auto (GStrv) commands = tdad_allow_list_dup (project);
  g_autoptr (GStrvBuilder) variables = g_strv_builder_new ();

  self->id = g_strdup (choice->id);
  self->label = g_strdup (tdad_json_get_string (data, "label"));
  self->login_check = tdad_json_dup_strings (data, "loginCheck");
  self->has_interactive = json_object_has_member (data, "interactive");
  self->has_auto_mode = json_object_has_member (data, "auto");
  self->has_bypass = json_object_has_member (data, "bypass");
  self->takes_model = json_object_has_member (data, "modelOption");
  self->takes_allow_list
      = json_object_has_member (data, "allowArgv") || json_object_has_member (data, "allowText");
  self->bypasses = g_str_equal (mode, "bypass");
  self->model = g_strdup (choice->model);
  self->needs_bypass
      = tdad_json_get_boolean (tdad_json_get_object (data, "unattended"), "needsBypass");
  self->is_interactive = self->has_interactive && choice->interactive;

  JsonObject *form
      = tdad_json_get_object (data, self->is_interactive ? "interactive" : "unattended");
  apply_form (self, form);
  self->argv = dup_argv (data, form, permissions, choice->model);
  self->allow_argv = dup_allow_argv (data, commands);
  self->rules = dup_rules (data, commands);
  self->rules_file = g_strdup (tdad_json_get_string (permissions, "rulesFile"));
  add_variables (variables, form, self);
  add_variables (variables, permissions, self);
  self->variables = g_strv_builder_end (variables);
  return self;
}

char *
tdad_preset_data_dup_any_dialog (JsonObject *presets)
{
  g_autoptr (GList) ids = json_object_get_members (presets);
  GString *any = g_string_new (NULL);

  for (GList *id = ids; id != NULL; id = id->next) {
    const char *dialog = tdad_json_get_string (
        tdad_json_get_object (tdad_json_get_object (presets, id->data), "interactive"), "dialog");

    if (dialog != NULL)
      g_string_append_printf (any, "%s%s", any->len > 0 ? "|" : "", dialog);
  }
  return g_string_free (any, FALSE);
}
