#include "runner/tdad-playwright-setup.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-mask-rules.h"
#include "process/tdad-confinement.h"
#include "process/tdad-search-path.h"
#include "project/tdad-debug-files.h"
#include "runner/tdad-foreign-servers.h"
#include "runner/tdad-slot-variables.h"
#include "stack/tdad-node-package.h"

#define SCRIPTS "resources/playwright/"
/* Playwright compiles every script outside a `node_modules`, and loading its compiler takes longer
 * than a short test does. It also leaves such scripts out when it looks for an error's place. */
#define SCRIPTS_COPY TDAD_STATE_FOLDER "/node_modules/tdad"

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
    browser = tdad_search_path_find (names[i]);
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
  g_autofree char *home = tdad_file_find_upwards (folder, "package.json");
  return home != NULL && tdad_node_package_is_esm (home);
}

/* Playwright empties its output folder first, so runs of different features must not share one. */
static char *
dup_output_folder (const char *root, GPtrArray *files)
{
  const TdadTestFile *first = files->pdata[0];
  g_autofree char *hash
      = g_compute_checksum_for_string (G_CHECKSUM_SHA256, first->feature->key, -1);

  return g_strdup_printf ("%s/" TDAD_FOLDER "/test-results/playwright/%.8s", root, hash);
}

/* The user's server has neither the variables of worktree.env nor, perhaps, an agent's last edit.
 */
static gboolean
reuses_users_server (const TdadTestBed *bed)
{
  const char *slot
      = g_environ_getenv ((GStrv)tdad_servers_get_variables (bed->servers), TDAD_SLOT_VARIABLE);

  return g_strcmp0 (slot, G_STRINGIFY (TDAD_HAND_SLOT)) == 0
         && bed->project->config->worktree_env[0] == NULL;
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
  json_object_set_boolean_member (plan, "reusesUsersServer", reuses_users_server (bed));
  json_object_set_boolean_member (plan, "listsExecuted", bed->lists_executed);
  json_object_set_string_member (plan, "standIn", tdad_servers_get_stand_in_url (bed->servers));
}

/* Playwright meets a server that it did not start only if TDAD starts none, and only on the host's
 * loopback. */
static gboolean
may_meet_foreign_server (const TdadTestBed *bed)
{
  TdadSandbox *sandbox = tdad_confinement_get_shared ();
  const TdadServerConfig *server = tdad_config_get_main_server (bed->project->config);

  return (sandbox == NULL || !tdad_sandbox_has_loopback (sandbox))
         && (server == NULL || server->command == NULL);
}

static void
add_browsers (JsonObject *plan, const TdadProject *project)
{
  const char *chosen = project->config->browser_path;
  g_autofree char *on_path = chosen != NULL ? tdad_search_path_find (chosen) : NULL;
  g_autofree char *system = tdad_playwright_find_system_browser ();

  json_object_set_string_member (plan, "browserPath", on_path != NULL ? on_path : chosen);
  json_object_set_string_member (plan, "systemBrowser", system);
}

static char *
dup_absolute_config (const char *root)
{
  g_autofree char *relative = tdad_playwright_find_config (root);

  return relative != NULL ? g_build_filename (root, relative, NULL) : NULL;
}

static void
add_file (JsonObject *plan, const char *root, const TdadTestFile *file)
{
  g_autofree char *relative = tdad_debug_files_dup_folder (file->feature);
  g_autofree char *debug = g_build_filename (root, relative, NULL);

  json_array_add_string_element (tdad_json_ensure_array (plan, "files"), file->path);
  json_object_set_string_member (tdad_json_ensure_object (plan, "debugFolders"), file->path, debug);
}

char *
tdad_playwright_format_plan (const TdadTestBed *bed, const char *server_folder, GPtrArray *files,
                             gboolean force)
{
  const char *root = bed->project->root;
  g_autoptr (JsonObject) plan = json_object_new ();
  g_autofree char *config = dup_absolute_config (root);
  g_autofree char *output = dup_output_folder (root, files);

  json_object_set_string_member (plan, "root", root);
  json_object_set_string_member (plan, "config", config);
  for (guint i = 0; i < files->len; i++)
    add_file (plan, root, files->pdata[i]);
  json_object_set_boolean_member (plan, "force", force);
  json_object_set_boolean_member (plan, "coverage", bed->project->config->wants_coverage);
  json_object_set_string_member (plan, "outputDir", output);
  json_object_set_string_member (plan, "serverFolder", server_folder);
  add_servers (plan, bed);
  if (may_meet_foreign_server (bed))
    json_object_set_object_member (plan, "otherCheckouts", tdad_foreign_servers_list (root));
  add_browsers (plan, bed->project);
  return tdad_json_format (plan);
}

static gboolean
write_script (const char *root, const char *resource, GError **error)
{
  g_autofree char *copy = g_strconcat (SCRIPTS_COPY, strrchr (resource, '/'), NULL);

  return tdad_file_write_text (root, copy, tdad_resource_get_text (resource), error);
}

gboolean
tdad_playwright_write_scripts (const char *root, GError **error)
{
  g_auto (GStrv) names = g_resources_enumerate_children (TDAD_RESOURCE_PREFIX "/" SCRIPTS, 0, NULL);

  for (char **name = names; *name != NULL; name++) {
    g_autofree char *resource = g_strconcat (SCRIPTS, *name, NULL);

    if (!g_str_has_suffix (TDAD_FIXTURES_FILE, *name) && !write_script (root, resource, error))
      return FALSE;
  }
  return write_script (root, TDAD_MASK_RULES_FILE, error)
         && write_script (root, "resources/runners/canary.cjs", error);
}

char *
tdad_playwright_dup_script (const char *root, const char *name)
{
  return g_build_filename (root, SCRIPTS_COPY, name, NULL);
}

char *
tdad_playwright_dup_wrapper (const char *root)
{
  g_autofree char *config = dup_absolute_config (root);

  return tdad_playwright_dup_script (root, is_es_module (config) ? "config.mjs" : "config.cjs");
}
