#include "guard/tdad-lone-run.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "guard/tdad-hook-place.h"
#include "process/tdad-search-path.h"
#include "runner/tdad-file-run.h"
#include "runner/tdad-python.h"
#include "runner/tdad-runner-command.h"
#include "runner/tdad-slot-variables.h"
#include <glib/gstdio.h>

/* Runs share these few locks, so that their files do not pile up. */
#define N_LOCKS 16

TdadLock *
tdad_lone_run_take_turn (const char *root, const TdadRunnerChoice *choice, const char *test,
                         GError **error)
{
  /* The runs in a package share a scratch folder, which each removes. */
  const char *shared = choice->package[0] != '\0' ? choice->package : test;
  g_autofree char *path
      = g_strdup_printf (TDAD_GUARD_FOLDER "/run-%u.lock", g_str_hash (shared) % N_LOCKS);

  return tdad_guard_make_folder (root, error) ? tdad_lock_take (root, path, error) : NULL;
}

/* The package in @folder, as a project that has just this runner. */
static TdadProject *
load_package (const char *folder, const TdadRunnerChoice *choice, guint timeout_seconds)
{
  TdadProject *project = tdad_project_load (folder);
  TdadConfig *config = project->config;

  g_free (config->runner);
  g_free (config->test_command);
  config->runner = g_strdup (choice->kind->id);
  config->test_command = g_strdup (choice->command);
  config->test_timeout_seconds = timeout_seconds;
  g_ptr_array_set_size (config->servers, 0);
  return project;
}

/* Only what is empty goes. A .tdad folder left in a package would make it a project. */
static void
remove_scratch_folders (const char *folder)
{
  static const char *const paths[] = { TDAD_STATE_FOLDER "/runs", TDAD_STATE_FOLDER, TDAD_FOLDER };

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++) {
    g_autofree char *scratch = g_build_filename (folder, paths[i], NULL);
    g_rmdir (scratch);
  }
}

static gboolean
can_start (const TdadProject *project)
{
  g_auto (GStrv) command = tdad_runner_find_command (project, NULL);
  g_autofree char *program = command != NULL ? tdad_search_path_find (command[0]) : NULL;

  return program != NULL;
}

static TdadResult *
run_with_runner (const char *root, const TdadRunnerChoice *choice, const char *test,
                 guint timeout_seconds, gboolean *has_started, GError **error)
{
  g_autofree char *folder = g_build_filename (root, choice->package, NULL);
  g_autofree char *path = g_build_filename (root, test, NULL);
  g_autoptr (TdadProject) project = load_package (folder, choice, timeout_seconds);
  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (NULL);
  g_autoptr (TdadServers) servers = tdad_servers_new (project, waiter, TDAD_STAND_IN_NONE, error);
  g_autoptr (GPtrArray) problems = tdad_problems_new ();
  g_autoptr (TdadConfig) config = tdad_config_load (root, problems);
  g_auto (GStrv) own_slot = tdad_slot_dup_own_variables (config);
  g_auto (GStrv) python = tdad_python_dup_variables (project);
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  TdadTestFile file = { .path = path };

  if (servers == NULL || !tdad_file_check_inside (project->root, path, error))
    return NULL;
  *has_started = can_start (project);
  tdad_servers_add_variables (servers, (const char *const *)own_slot);
  tdad_servers_add_variables (servers, (const char *const *)python);
  g_ptr_array_add (files, &file);
  tdad_file_run_all (
      &(TdadTestBed){
          .project = project, .waiter = waiter, .servers = servers, .skips_coverage = TRUE },
      files);
  if (choice->package[0] != '\0')
    remove_scratch_folders (folder);
  return file.result;
}

static void
fail_without_runner (const char *test, GError **error)
{
  const TdadRunnerKind *usual = tdad_runner_kinds_get_usual (tdad_language_of (test));

  if (usual != NULL && usual->package != NULL)
    tdad_fail_cannot_run (error, "%s is not installed; run `npm install --save-dev %s`",
                          usual->label, usual->package);
  else
    tdad_fail_cannot_run (error, "the project has no test runner for it; run `tdad guard setup`");
}

TdadResult *
tdad_lone_run (const char *root, const TdadRunnerChoice *choice, const char *test,
               guint timeout_seconds, gboolean *has_started)
{
  g_autoptr (TdadMask) mask = tdad_mask_new (root);
  g_autoptr (GError) error = NULL;
  TdadResult *result = NULL;

  *has_started = FALSE;
  if (choice->kind == NULL || choice->kind->is_end_to_end)
    fail_without_runner (test, &error);
  else
    result = run_with_runner (root, choice, test, timeout_seconds, has_started, &error);
  if (error != NULL)
    result = tdad_result_new_ended (TDAD_RUN_IMPOSSIBLE, error->message, NULL);
  tdad_result_mask (result, mask);
  return result;
}
