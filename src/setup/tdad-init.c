#include "setup/tdad-init.h"

#include "agent/tdad-preset.h"
#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "edit/tdad-settings.h"
#include "edit/tdad-test-folder.h"
#include "project/tdad-config-runner.h"
#include "project/tdad-editor-settings.h"
#include "project/tdad-naming.h"
#include "project/tdad-own-files.h"
#include "project/tdad-transaction.h"
#include "setup/tdad-other-tools.h"
#include "stack/tdad-monorepo.h"
#include "stack/tdad-package-manager.h"
#include <glib/gi18n.h>

static gboolean
choose_agent (JsonObject *config, const char *agent, gboolean is_users, GError **error)
{
  JsonObject *section = tdad_json_ensure_object (config, "agent");

  if (!g_str_equal (agent, "custom") && tdad_json_get_string (section, "command") != NULL) {
    if (is_users)
      return tdad_fail_invalid (error, _("%s: agent.command replaces any preset; remove it first"),
                                TDAD_CONFIG_FILE);
    json_object_remove_member (section, "command");
  }
  json_object_set_string_member (section, "preset", agent);
  return TRUE;
}

/* The top of a monorepo often has no runner of its own. Returns the first package that has one, or
 * NULL if the default runner is in use anywhere. */
static char *
find_tested_package (const char *root)
{
  g_autoptr (GPtrArray) packages = tdad_monorepo_list_packages (root);
  const TdadRunnerKind *fallback = tdad_runner_kinds_get_default ();
  const char *found = NULL;

  for (guint i = 0; i < packages->len; i++) {
    if (tdad_runner_is_used_in (fallback, packages->pdata[i]))
      return NULL;
    if (found == NULL && tdad_runner_detect_in_app (packages->pdata[i]) != fallback)
      found = packages->pdata[i];
  }
  return tdad_runner_is_used_in (fallback, root) ? NULL : g_strdup (found);
}

static void
choose_runner (JsonObject *config, const char *root)
{
  const TdadRunnerKind *kind = tdad_runner_detect (root);
  g_autofree char *package
      = kind == tdad_runner_kinds_get_default () ? find_tested_package (root) : NULL;

  if (package != NULL)
    kind = tdad_runner_detect_in_app (package);
  if (kind == tdad_runner_kinds_get_default ())
    return;

  JsonObject *test = tdad_json_ensure_object (config, "test");
  const char *program = kind->package;
  json_object_set_string_member (test, "runner", kind->id);

  /* Unlike the others, pnpm installs a package's runner only inside that package. */
  if (package != NULL && program != NULL
      && g_str_equal (tdad_package_manager_get (root, "")->name, "pnpm")) {
    g_autofree char *path
        = g_strconcat (".", package + strlen (root), "/node_modules/.bin/", program, NULL);
    g_autofree char *command = g_shell_quote (path);
    json_object_set_string_member (test, "command", command);
  }
}

/* Detecting the folder reads the runner from the saved settings, so save those first. */
static gboolean
add_test_folder (const char *root, JsonObject *config, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);
  g_autofree char *folder = tdad_test_folder_detect (project);

  if (folder == NULL)
    return TRUE;
  json_object_set_string_member (tdad_json_ensure_object (config, "test"), "folder", folder);
  return tdad_settings_replace (root, config, error);
}

JsonObject *
tdad_init_propose_config (const char *root, GError **error)
{
  g_autoptr (GPtrArray) problems = tdad_problems_new ();
  g_autoptr (JsonObject) config = tdad_editor_settings_to_config (root, problems);

  /* Once there is a config, the editor's settings are never read again. */
  if (!tdad_problems_check (problems, NULL, error))
    return NULL;
  if (!tdad_config_check (config, error)) {
    g_prefix_error (error, "%s: ", TDAD_EDITOR_SETTINGS_FILE);
    return NULL;
  }
  choose_runner (config, root);
  return g_steal_pointer (&config);
}

static gboolean
write_root_workflow (const char *root, GError **error)
{
  g_autofree char *path = tdad_name_workflow_file ("");
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);

  if (edit == NULL || tdad_file_exists (root, path))
    return edit != NULL;

  JsonObject *empty = tdad_transaction_open (edit, "", error);
  g_autofree char *text = empty != NULL ? tdad_json_format (empty) : NULL;
  return text != NULL && tdad_file_write_text (root, path, text, error);
}

static gboolean
write_own_files (const char *root, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);

  return (tdad_file_exists (root, TDAD_FIXTURES_FILE) || tdad_own_files_write (project, error))
         && tdad_other_tools_write_exemptions (project, error);
}

gboolean
tdad_init_project_with (const char *root, JsonObject *config, GError **error)
{
  return tdad_settings_replace (root, config, error) && add_test_folder (root, config, error)
         && write_root_workflow (root, error) && write_own_files (root, error);
}

static gboolean
change_agent (const char *root, const char *agent, GError **error)
{
  g_autoptr (JsonObject) config = tdad_json_read (root, TDAD_CONFIG_FILE, error);

  return config != NULL && choose_agent (config, agent, TRUE, error)
         && tdad_settings_replace (root, config, error);
}

gboolean
tdad_init_project (const char *root, const char *agent, GError **error)
{
  if (agent != NULL && !tdad_preset_check_id (agent, error))
    return FALSE;
  if (tdad_file_exists (root, TDAD_CONFIG_FILE))
    return (agent == NULL || change_agent (root, agent, error)) && write_root_workflow (root, error)
           && write_own_files (root, error);

  g_autoptr (JsonObject) config = tdad_init_propose_config (root, error);
  return config != NULL && (agent == NULL || choose_agent (config, agent, FALSE, error))
         && tdad_init_project_with (root, config, error);
}
