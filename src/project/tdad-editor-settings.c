#include "project/tdad-editor-settings.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "project/tdad-config-schema.h"
#include "project/tdad-problem.h"

/* The extension's limit covers only the runner, and ours a first compile too: never lower it. */
#define MIN_TIMEOUT_SECONDS 300

static const char *
get_server_name (const char *name)
{
  if (g_str_equal (name, "frontend") || g_str_equal (name, "fe"))
    return "ui";
  if (g_str_equal (name, "backend") || g_str_equal (name, "be"))
    return "api";
  return name;
}

static void
take_server (JsonObject *config, JsonObject *urls, const char *name)
{
  const char *url = tdad_json_get_string (urls, name);

  if (tdad_text_is_blank (url))
    return;

  JsonObject *servers = tdad_json_ensure_object (config, "servers");
  json_object_set_string_member (tdad_json_ensure_object (servers, get_server_name (name)), "url",
                                 url);
}

static void
take_servers (JsonObject *config, JsonObject *settings)
{
  JsonObject *urls = tdad_json_get_object (settings, "tdad.test.urls");
  g_autoptr (GList) names = urls != NULL ? json_object_get_members (urls) : NULL;

  /* Without a `ui`, the extension prefers `api` as the base URL, and we take the first. */
  for (GList *name = names; name != NULL; name = name->next)
    if (g_str_equal (get_server_name (name->data), "api"))
      take_server (config, urls, name->data);
  for (GList *name = names; name != NULL; name = name->next)
    take_server (config, urls, name->data);
}

static void
take_test_settings (JsonObject *config, JsonObject *settings)
{
  g_auto (GStrv) layers = tdad_config_dup_layers (settings, "tdad.testTypes");
  double seconds = tdad_json_get_number (settings, "tdad.test.timeout", 0) / 1000;

  if (layers[0] != NULL)
    tdad_json_set_strings (tdad_json_ensure_object (config, "test"), "layers",
                           (const char *const *)layers);
  if (seconds > MIN_TIMEOUT_SECONDS && seconds < G_MAXINT)
    json_object_set_int_member (tdad_json_ensure_object (config, "test"), "timeoutSeconds",
                                (gint64)seconds);
}

static void
take_agent (JsonObject *config, JsonObject *settings)
{
  const char *preset = tdad_json_get_string (settings, "tdad.agent.cli.preset");
  const char *command = tdad_json_get_string (settings, "tdad.agent.cli.command");

  if (preset != NULL && !g_str_equal (preset, "custom")) {
    json_object_set_string_member (tdad_json_ensure_object (config, "agent"), "preset", preset);
  } else if (!tdad_text_is_blank (command)) {
    g_autoptr (GString) redirected = g_string_new (command);
    g_string_replace (redirected, ".tdad/NEXT_TASK.md", "{file}", 0);
    json_object_set_string_member (tdad_json_ensure_object (config, "agent"), "command",
                                   redirected->str);
  }
}

JsonObject *
tdad_editor_settings_to_config (const char *root, GPtrArray *problems)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) settings = tdad_json_read (root, TDAD_EDITOR_SETTINGS_FILE, &error);
  const char *docs = tdad_json_get_string (settings, "tdad.project.docsRoot");
  JsonObject *config = json_object_new ();

  if (error != NULL && !tdad_file_is_missing (error))
    tdad_problems_add_unreadable (problems, TDAD_EDITOR_SETTINGS_FILE, error);
  json_object_set_int_member (config, "version", TDAD_CONFIG_VERSION);
  take_test_settings (config, settings);
  take_servers (config, settings);
  take_agent (config, settings);
  if (!tdad_text_is_blank (docs))
    json_object_set_string_member (tdad_json_ensure_object (config, "docs"), "folder", docs);
  return config;
}
