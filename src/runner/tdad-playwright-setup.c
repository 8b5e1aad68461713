#include "runner/tdad-playwright-setup.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-program.h"
#include <glib/gi18n.h>

#define CLI_SCRIPT "node_modules/@playwright/test/cli.js"
#define SCRIPTS "resources/playwright/"

static const char *const run_scripts[]
    = { "adapt.cjs",  "addresses.cjs", "blame.cjs",   "config.cjs",
        "config.mjs", "plan.cjs",      "reporter.cjs" };

/* In a monorepo, packages are installed further up. */
static char *
find_upwards (const char *start, const char *path)
{
  for (g_autofree char *folder = g_strdup (start); folder[0] != '\0'; *strrchr (folder, '/') = '\0')
    if (tdad_file_exists (folder, path))
      return g_steal_pointer (&folder);
  return NULL;
}

static gboolean
fail_not_installed (const char *root, GError **error)
{
  g_autofree char *package = tdad_file_read_text (root, "package.json", NULL);
  gboolean is_declared = package != NULL && strstr (package, "\"@playwright/test\"") != NULL;

  return tdad_fail_cannot_run (error, _("Playwright is not installed in this project; run `%s`"),
                               is_declared ? "npm install"
                                           : "npm install --save-dev @playwright/test");
}

GStrv
tdad_playwright_find_command (const TdadProject *project, GError **error)
{
  g_autofree char *home = find_upwards (project->root, CLI_SCRIPT);
  g_autofree char *node = tdad_program_find ("node");
  GStrv argv = NULL;

  if (project->config->test_command != NULL) {
    if (!g_shell_parse_argv (project->config->test_command, NULL, &argv, error))
      g_prefix_error (error, "%s: test.command: ", TDAD_CONFIG_FILE);
  } else if (node == NULL) {
    tdad_fail_cannot_run (error, "%s", _("Node.js is not on PATH; install it to run the tests"));
  } else if (home == NULL) {
    fail_not_installed (project->root, error);
  } else {
    /* Not through npx, which takes longer than a short test does. */
    g_autofree char *script = g_build_filename (home, CLI_SCRIPT, NULL);
    argv = g_strdupv ((char *[]){ node, script, "test", NULL });
  }
  return argv;
}

char *
tdad_playwright_find_config (const char *root)
{
  static const char *const folders[] = { TDAD_FOLDER "/", "" };
  static const char *const endings[] = { "ts", "js", "mts", "mjs", "cts", "cjs" };

  for (guint i = 0; i < G_N_ELEMENTS (folders); i++) {
    for (guint j = 0; j < G_N_ELEMENTS (endings); j++) {
      g_autofree char *path = g_strconcat (folders[i], "playwright.config.", endings[j], NULL);
      if (tdad_file_exists (root, path))
        return g_steal_pointer (&path);
    }
  }
  return NULL;
}

char *
tdad_playwright_find_system_browser (void)
{
  static const char *const names[]
      = { "chromium", "chromium-browser", "google-chrome", "google-chrome-stable" };
  char *browser = NULL;

  for (guint i = 0; browser == NULL && i < G_N_ELEMENTS (names); i++)
    browser = tdad_program_find (names[i]);
  return browser;
}

static gboolean
is_es_module (const char *file)
{
  if (file == NULL || g_str_has_suffix (file, ".cjs") || g_str_has_suffix (file, ".cts"))
    return FALSE;
  if (g_str_has_suffix (file, ".mjs") || g_str_has_suffix (file, ".mts"))
    return TRUE;

  g_autofree char *folder = g_path_get_dirname (file);
  g_autofree char *home = find_upwards (folder, "package.json");
  g_autoptr (JsonObject) package
      = home != NULL ? tdad_json_read (home, "package.json", NULL) : NULL;
  return g_strcmp0 (tdad_json_get_string (package, "type"), "module") == 0;
}

/* Playwright empties it first, so runs of different features must not share one. */
static char *
dup_output_folder (const char *root, GPtrArray *files)
{
  const TdadTestFile *first = files->pdata[0];
  g_autofree char *hash
      = g_compute_checksum_for_string (G_CHECKSUM_SHA256, first->feature->key, -1);

  return g_strdup_printf ("%s/" TDAD_FOLDER "/test-results/playwright/%.8s", root, hash);
}

static void
add_servers (JsonObject *plan, const TdadTestBed *bed)
{
  const TdadConfig *config = bed->project->config;
  JsonObject *urls = tdad_json_ensure_object (plan, "urls");
  JsonArray *own_urls = tdad_json_ensure_array (plan, "ownUrls");

  for (guint i = 0; i < config->servers->len; i++) {
    const TdadServerConfig *server = config->servers->pdata[i];
    const char *url = tdad_servers_get_url (bed->servers, server);

    json_object_set_string_member (urls, server->name, url);
    if (server->command != NULL)
      json_array_add_string_element (own_urls, url);
  }
  json_object_set_string_member (
      plan, "baseURL", tdad_servers_get_url (bed->servers, tdad_config_get_main_server (config)));
  json_object_set_string_member (plan, "standIn", tdad_servers_get_stand_in_url (bed->servers));
}

static void
add_browsers (JsonObject *plan, const TdadProject *project)
{
  const char *chosen = project->config->browser_path;
  g_autofree char *on_path = chosen != NULL ? tdad_program_find (chosen) : NULL;
  g_autofree char *system = tdad_playwright_find_system_browser ();

  json_object_set_string_member (plan, "browserPath", on_path != NULL ? on_path : chosen);
  json_object_set_string_member (plan, "systemBrowser", system);
}

/* See resources/playwright/plan.cjs. */
static char *
format_plan (const TdadTestBed *bed, const char *config, GPtrArray *files, gboolean force)
{
  g_autoptr (JsonObject) plan = json_object_new ();
  g_autofree char *output = dup_output_folder (bed->project->root, files);

  json_object_set_string_member (plan, "root", bed->project->root);
  json_object_set_string_member (plan, "config", config);
  for (guint i = 0; i < files->len; i++)
    json_array_add_string_element (tdad_json_ensure_array (plan, "files"),
                                   ((TdadTestFile *)files->pdata[i])->path);
  json_object_set_boolean_member (plan, "force", force);
  json_object_set_string_member (plan, "outputDir", output);
  add_servers (plan, bed);
  add_browsers (plan, bed->project);
  return tdad_json_format (plan);
}

char *
tdad_playwright_write_plan (const TdadTestBed *bed, const char *folder, GPtrArray *files,
                            gboolean force, GError **error)
{
  const char *root = bed->project->root;
  g_autofree char *relative = tdad_playwright_find_config (root);
  g_autofree char *config = relative != NULL ? g_build_filename (root, relative, NULL) : NULL;
  g_autofree char *plan = format_plan (bed, config, files, force);
  g_autofree char *plan_file = g_build_filename (folder, "plan.json", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (run_scripts); i++) {
    g_autofree char *resource = g_strconcat (SCRIPTS, run_scripts[i], NULL);
    g_autofree char *copy = g_build_filename (folder, run_scripts[i], NULL);
    if (!tdad_file_write_text (root, copy, tdad_resource_get_text (resource), error))
      return NULL;
  }
  if (!tdad_file_write_text (root, plan_file, plan, error))
    return NULL;
  return g_build_filename (root, folder, is_es_module (config) ? "config.mjs" : "config.cjs", NULL);
}
