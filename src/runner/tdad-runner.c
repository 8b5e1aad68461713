#include "runner/tdad-runner.h"

#include "process/tdad-confinement.h"
#include "project/tdad-config-runner.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-own-files.h"
#include "runner/evidence/tdad-cortex.h"
#include "runner/tdad-file-run.h"
#include "runner/tdad-foreign-servers.h"
#include "runner/tdad-playwright.h"
#include "runner/tdad-python.h"
#include "runner/tdad-runner-command.h"
#include "runner/tdad-slot-variables.h"
#include "runner/tdad-test-hooks.h"

gboolean
tdad_runner_check (const TdadProject *project, GError **error)
{
  g_auto (GStrv) command = NULL;

  if (!tdad_problems_check (project->problems, TDAD_CONFIG_FILE, error))
    return FALSE;
  command = tdad_runner_find_command (project, error);
  return command != NULL;
}

gboolean
tdad_runner_keeps_order (const TdadProject *project)
{
  return tdad_config_get_runner (project->config)->command.driver != TDAD_DRIVER_PLAYWRIGHT;
}

static void
run_with_servers (const TdadTestBed *bed, GPtrArray *files)
{
  g_autoptr (GError) error = NULL;

  if (!tdad_servers_start (bed->servers, &error))
    tdad_test_files_end (files, TDAD_RUN_APP_BROKEN, error, NULL);
  else
    tdad_file_run_all (bed, files);
  tdad_servers_stop (bed->servers);
  for (guint i = 0; i < files->len; i++)
    ((TdadTestFile *)files->pdata[i])->result->server_output
        = tdad_servers_dup_output (bed->servers);
}

static void
run_between_hooks (const TdadTestBed *bed, GPtrArray *files)
{
  TdadTestHooks hooks
      = { bed->project,   bed->waiter,      tdad_servers_get_variables (bed->servers),
          bed->on_output, bed->output_data, NULL };
  g_autoptr (GError) error = NULL;
  g_autofree char *output = NULL;

  /* test.before may replace a server, so the servers are looked at after it. */
  if (!tdad_test_hooks_begin (&hooks, &output, &error)
      || (tdad_servers_get_stand_in_url (bed->servers) == NULL
          && !tdad_foreign_servers_check (bed->project, &error)))
    tdad_test_files_end (files, TDAD_RUN_IMPOSSIBLE, error, output);
  else if (tdad_config_get_runner (bed->project->config)->command.driver == TDAD_DRIVER_PLAYWRIGHT)
    tdad_playwright_run (bed, files);
  else
    run_with_servers (bed, files);
  tdad_test_hooks_end (&hooks);
}

/* Errors come through the runner's report, where no process's output shows them. */
static void
explain_sandbox (TdadSandbox *sandbox, char **error)
{
  g_autofree char *hints = *error != NULL ? tdad_sandbox_explain (sandbox, *error) : NULL;

  if (hints != NULL && strstr (*error, hints) == NULL) {
    g_autofree char *bare = *error;
    *error = g_strconcat (bare, "\n", hints, NULL);
  }
}

static void
explain_result (TdadSandbox *sandbox, TdadResult *result)
{
  explain_sandbox (sandbox, &result->detail);
  for (guint i = 0; i < result->tests->len; i++)
    explain_sandbox (sandbox, &((TdadTestResult *)result->tests->pdata[i])->error);
}

static void
free_test_file (gpointer data)
{
  g_free (((TdadTestFile *)data)->path);
  g_free (data);
}

static GPtrArray *
list_test_files (const TdadProject *project, GPtrArray *features)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (free_test_file);

  for (guint i = 0; i < features->len; i++) {
    TdadTestFile *file = g_new0 (TdadTestFile, 1);
    g_autofree char *path = tdad_feature_find_file (project, features->pdata[i], TDAD_FILE_TEST);

    file->feature = features->pdata[i];
    file->path = g_build_filename (project->root, path, NULL);
    g_ptr_array_add (files, file);
  }
  return files;
}

static void
report_failures (GPtrArray *files, const TdadRunOptions *options)
{
  for (guint i = 0; options->on_failure != NULL && i < files->len; i++) {
    const TdadTestFile *file = files->pdata[i];

    for (guint j = 0; j < file->result->tests->len; j++) {
      TdadTestResult *test = file->result->tests->pdata[j];

      if (test->outcome != TDAD_TEST_PASSED)
        options->on_failure (file->feature, test, options->failure_data);
    }
  }
}

GPtrArray *
tdad_runner_run (const TdadProject *project, GPtrArray *features, const TdadRunOptions *options)
{
  GPtrArray *results = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_result_free);
  g_autoptr (GPtrArray) files = list_test_files (project, features);
  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (options->cancel);
  g_autoptr (TdadConfinementScope) sandbox = NULL;
  g_autoptr (TdadServers) servers = NULL;
  g_autoptr (GError) error = NULL;

  if (files->len == 0)
    return results;
  if (tdad_runner_check (project, &error) && tdad_own_files_write (project, &error))
    sandbox = tdad_confinement_enter_tests (project->root, &error);
  if (sandbox != NULL)
    servers = tdad_servers_new (project, waiter, options->stand_in, &error);
  if (servers != NULL) {
    g_autoptr (TdadMaskStream) output
        = options->on_output != NULL
              ? tdad_mask_stream_new (project->root, options->on_output, options->output_data)
              : NULL;
    g_auto (GStrv) own_slot = tdad_slot_dup_own_variables (project->config);
    g_auto (GStrv) python = tdad_python_dup_variables (project);

    if (output != NULL)
      tdad_test_files_spare_literals (files, tdad_mask_stream_get_mask (output));
    tdad_servers_add_variables (servers, options->variables);
    tdad_servers_add_variables (servers, (const char *const *)own_slot);
    tdad_servers_add_variables (servers, (const char *const *)python);
    run_between_hooks (&(TdadTestBed){ project, waiter, servers,
                                       output != NULL ? tdad_mask_stream_write : NULL, output,
                                       FALSE, options->lists_executed, options->on_result,
                                       options->result_data },
                       files);
  } else {
    tdad_test_files_end (files, TDAD_RUN_IMPOSSIBLE, error, NULL);
  }

  g_autoptr (TdadMask) mask = tdad_mask_new (project->root);
  tdad_test_files_spare_literals (files, mask);
  for (guint i = 0; i < files->len; i++) {
    g_ptr_array_add (results, ((TdadTestFile *)files->pdata[i])->result);
    if (tdad_confinement_get_shared () != NULL)
      explain_result (tdad_confinement_get_shared (), results->pdata[i]);
    tdad_result_mask (results->pdata[i], mask);
  }
  tdad_cortex_keep_own_files (project->root, results);
  report_failures (files, options);
  if (!options->lists_executed)
    tdad_cortex_rank (project->root, results);
  return results;
}
