#include "agent/tdad-preset-data.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "process/tdad-host.h"
#include "process/tdad-search-path.h"

/* An adapter needs what the program behind it needs. */
static void
inherit (JsonObject *presets, const char *id, JsonNode *node, gpointer unused)
{
  static const char *const members[] = { "sandbox", "billedKeys", "defaults" };
  JsonObject *data = json_node_get_object (node);
  const char *like = tdad_json_get_string (data, "like");

  for (guint i = 0; like != NULL && i < G_N_ELEMENTS (members); i++) {
    JsonNode *member = json_object_get_member (tdad_json_get_object (presets, like), members[i]);

    if (member != NULL)
      json_object_set_member (data, members[i], json_node_copy (member));
  }
}

JsonObject *
tdad_preset_data_load (void)
{
  JsonObject *presets
      = tdad_json_parse (tdad_resource_get_text ("resources/agents/presets.json"), NULL);

  json_object_foreach_member (presets, inherit, NULL);
  return presets;
}

char *
tdad_preset_data_find_program (JsonObject *data)
{
  const char *program = tdad_json_get_string (data, "program");
  const char *alias = tdad_json_get_string (data, "alias");
  g_autofree char *path = tdad_search_path_find (program);
  g_autofree char *link = path == NULL && alias != NULL ? tdad_search_path_find (alias) : NULL;
  g_autofree char *target = link != NULL ? tdad_file_follow_links (link, NULL, NULL) : NULL;
  g_autofree char *name = target != NULL ? g_path_get_basename (target) : NULL;

  /* An alias such as `agent` may be any program, so it counts only as a link to the real one. */
  return g_strdup (path != NULL ? program : g_strcmp0 (name, program) == 0 ? target : NULL);
}

const char *
tdad_preset_data_get_model_option (JsonObject *data, JsonObject *form)
{
  return tdad_json_get_string (form == tdad_json_get_object (data, "acp") ? form : data,
                               "modelOption");
}

GStrv
tdad_preset_data_dup_argv (JsonObject *data, JsonObject *form, JsonObject *permissions,
                           const char *model)
{
  g_autoptr (GStrvBuilder) argv = g_strv_builder_new ();
  g_auto (GStrv) of_form = tdad_json_dup_strings (form, "argv");
  g_auto (GStrv) of_permissions = tdad_json_dup_strings (permissions, "argv");
  g_autofree char *program = tdad_preset_data_find_program (data);
  const char *model_option = tdad_preset_data_get_model_option (data, form);

  g_strv_builder_add (argv, program != NULL ? program : tdad_json_get_string (data, "program"));
  g_strv_builder_addv (argv, (const char **)of_form);
  g_strv_builder_addv (argv, (const char **)of_permissions);
  if (model_option != NULL && !tdad_text_is_blank (model))
    g_strv_builder_add_many (argv, model_option, model, NULL);
  return g_strv_builder_end (argv);
}

GStrv
tdad_preset_data_dup_allow_argv (JsonObject *data, GStrv commands)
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

char *
tdad_preset_data_dup_rules (JsonObject *data, GStrv commands)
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

void
tdad_preset_data_add_variables (GStrvBuilder *variables, JsonObject *part, const char *rules,
                                gboolean is_interactive)
{
  g_auto (GStrv) templates = tdad_json_dup_strings (part, "variables");

  for (guint i = 0; templates[i] != NULL; i++) {
    g_autofree char *variable = tdad_text_fill (templates[i], "rules", rules, "unlisted",
                                                is_interactive ? "ask" : "deny", NULL);
    g_strv_builder_add (variables, variable);
  }
}

void
tdad_preset_data_add_defaults (GStrvBuilder *variables, JsonObject *data)
{
  g_auto (GStrv) defaults = tdad_json_dup_strings (data, "defaults");

  for (guint i = 0; defaults[i] != NULL; i++) {
    g_autofree char *name = g_strndup (defaults[i], strcspn (defaults[i], "="));

    if (tdad_host_getenv (name) == NULL)
      g_strv_builder_add (variables, defaults[i]);
  }
}

char *
tdad_preset_data_find_billed_key (JsonObject *presets, const char *program)
{
  g_autoptr (GList) ids = json_object_get_members (presets);
  g_autofree char *name = g_path_get_basename (program);

  for (GList *id = ids; id != NULL; id = id->next) {
    JsonObject *data = tdad_json_get_object (presets, id->data);
    g_auto (GStrv) keys = tdad_json_dup_strings (data, "billedKeys");

    for (guint i = 0; keys[i] != NULL; i++)
      if (g_str_equal (tdad_json_get_string (data, "program"), name)
          && !tdad_text_is_blank (tdad_host_getenv (keys[i])))
        return g_strdup (keys[i]);
  }
  return NULL;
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

static GPtrArray *
list_project_settings (void)
{
  g_autoptr (JsonObject) presets = tdad_preset_data_load ();
  g_autoptr (GList) ids = json_object_get_members (presets);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (GList *id = ids; id != NULL; id = id->next) {
    JsonObject *needs = tdad_json_get_object (tdad_json_get_object (presets, id->data), "sandbox");
    g_auto (GStrv) settings = tdad_json_dup_strings (needs, "projectSettings");

    for (GStrv setting = settings; *setting != NULL; setting++)
      g_ptr_array_add (paths, tdad_path_normalize (*setting));
  }
  return paths;
}

gboolean
tdad_preset_data_is_project_setting (const char *path)
{
  static GPtrArray *settings;

  if (g_once_init_enter (&settings))
    g_once_init_leave (&settings, list_project_settings ());
  for (guint i = 0; i < settings->len; i++)
    if (tdad_path_is_within (path, settings->pdata[i]))
      return TRUE;
  return FALSE;
}
