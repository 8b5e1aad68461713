#include "runner/tdad-install.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-mask.h"
#include "process/tdad-command.h"
#include "process/tdad-search-path.h"
#include "process/tdad-wait.h"
#include "project/tdad-config-runner.h"
#include "runner/tdad-playwright-setup.h"
#include "stack/tdad-node-package.h"
#include "stack/tdad-package-manager.h"
#include <glib/gi18n.h>

#define INSTALL_MINUTES 30
#define LAST_WORDS_CHARS 400

/* NULL if the package is there, or if something else is wrong. */
static char *
dup_package_command (const TdadProject *project)
{
  const char *name = tdad_config_get_runner (project->config)->package;
  g_autoptr (JsonObject) package = tdad_json_read (project->root, "package.json", NULL);
  g_autofree char *node = tdad_search_path_find ("node");
  const TdadPackageManager *manager = tdad_package_manager_get (project->root, "");

  if (name == NULL || node == NULL || project->config->test_command != NULL
      || !tdad_problems_check (project->problems, TDAD_CONFIG_FILE, NULL)
      || tdad_runner_check (project, NULL))
    return NULL;
  if (tdad_node_package_depends_on (package, name))
    return g_strconcat (manager->name, " install", NULL);
  /* Without a manifest here, npm would install into a project further up. */
  return g_strconcat (manager->add,
                      package == NULL && g_str_equal (manager->name, "npm") ? " --prefix . " : " ",
                      name, NULL);
}

/* NULL if the runner needs no browser, or the user has named one. */
static const char *
get_browser_command (const TdadProject *project)
{
  return project->config->browser_path == NULL
             ? tdad_config_get_runner (project->config)->browser_install
             : NULL;
}

char *
tdad_install_dup_offer (const TdadProject *project, const TdadResult *result)
{
  g_autofree char *package = dup_package_command (project);
  g_autofree char *system = tdad_playwright_find_system_browser ();
  gboolean did_not_start = result != NULL && result->end == TDAD_RUN_IMPOSSIBLE
                           && tdad_result_find_error (result, "Executable doesn't exist") != NULL;

  if (get_browser_command (project) == NULL
      || !(did_not_start || (package != NULL && system == NULL)))
    return g_steal_pointer (&package);
  return package != NULL ? g_strconcat (package, "\n", get_browser_command (project), NULL)
                         : g_strdup (get_browser_command (project));
}

char *
tdad_install_find_browser (const TdadProject *project)
{
  g_autoptr (TdadCommand) node = tdad_command_run (
      project->root,
      (const char *[]){ "node", "-p", "require('@playwright/test').chromium.executablePath()",
                        NULL },
      NULL, NULL);
  g_autofree char *own = node != NULL && node->exit_code == 0 ? tdad_command_dup_text (node) : NULL;

  if (own != NULL && g_file_test (own, G_FILE_TEST_IS_EXECUTABLE))
    return g_steal_pointer (&own);
  return tdad_playwright_find_system_browser ();
}

static gboolean
lacks_browser (const TdadProject *project)
{
  if (get_browser_command (project) == NULL || !tdad_runner_check (project, NULL))
    return FALSE;

  g_autofree char *browser = tdad_install_find_browser (project);
  return browser == NULL;
}

char *
tdad_install_find_offer (const TdadProject *project)
{
  return lacks_browser (project) ? g_strdup (get_browser_command (project))
                                 : tdad_install_dup_offer (project, NULL);
}

gboolean
tdad_install_run (const char *folder, const char *command, const TdadRunOptions *options,
                  GError **error)
{
  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (options->cancel);
  g_autoptr (TdadProcess) process = tdad_process_start (
      &(TdadLaunch){ .argv = (const char *[]){ "/bin/sh", "-c", command, NULL },
                     .folder = folder,
                     .variables = options->variables },
      error);

  if (process == NULL)
    return FALSE;
  tdad_process_forward_output (process, options->on_output, options->output_data);
  tdad_waiter_wait (waiter, process, INSTALL_MINUTES * 60000L);
  tdad_waiter_finish (waiter, process);
  if (g_cancellable_set_error_if_cancelled (options->cancel, error))
    return FALSE;
  if (tdad_process_get_exit_code (process) == 0)
    return TRUE;

  g_autofree char *output = tdad_process_dup_tail (process);
  g_autofree char *last_words = tdad_mask_last_words (folder, output, LAST_WORDS_CHARS);
  return tdad_fail_cannot_run (error, _("`%s` failed with exit code %d: %s"), command,
                               tdad_process_get_exit_code (process), last_words);
}

gboolean
tdad_install_missing (const TdadProject *project, const TdadRunOptions *options, GError **error)
{
  g_autofree char *package = dup_package_command (project);

  if (package != NULL && !tdad_install_run (project->root, package, options, error))
    return FALSE;
  return !lacks_browser (project)
         || tdad_install_run (project->root, get_browser_command (project), options, error);
}
