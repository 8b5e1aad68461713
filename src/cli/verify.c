#include "base/tdad-error.h"
#include "cli/tdad-cli.h"
#include "cli/tdad-test-output.h"
#include "proof/tdad-junit.h"
#include "proof/tdad-run.h"
#include "runner/tdad-check-command.h"

static char *junit;
static char *shard;
static gboolean wants_checks;

static const GOptionEntry options[] = {
  { "junit", 0, 0, G_OPTION_ARG_FILENAME, &junit, N_("Also write the results as JUnit XML"),
    "FILE" },
  { "shard", 0, 0, G_OPTION_ARG_FILENAME, &shard, N_("Only the Ith of N parts, counted from 1"),
    "I/N" },
  { "checks", 0, 0, G_OPTION_ARG_NONE, &wants_checks, N_("Also run the project’s checks"), NULL },
  G_OPTION_ENTRY_NULL,
};

static gboolean
keep_shard (GPtrArray *features, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (shard != NULL ? shard : "1/1", "/", -1);
  guint64 index = 0;
  guint64 count = 0;

  if (g_strv_length (parts) != 2
      || !g_ascii_string_to_unsigned (parts[1], 10, 1, G_MAXINT, &count, NULL)
      || !g_ascii_string_to_unsigned (parts[0], 10, 1, count, &index, NULL))
    return tdad_fail_invalid (error, _("--shard takes a part and a count, such as 2/3, not “%s”"),
                              shard);
  for (guint i = features->len; i-- > 0;)
    if (i % count != index - 1)
      g_ptr_array_remove_index (features, i);
  return TRUE;
}

static gboolean
write_junit (GPtrArray *runs, GError **error)
{
  g_autofree char *xml = tdad_junit_format (runs);
  g_autofree char *folder = g_path_get_dirname (junit);

  g_mkdir_with_parents (folder, 0777);
  return g_file_set_contents (junit, xml, -1, error);
}

typedef struct {
  const TdadProject *project;
  GPtrArray *results;
} CheckRequest;

static gboolean
run_checks (gpointer data, const TdadRunOptions *run_options, GError **error)
{
  CheckRequest *request = data;

  request->results = tdad_checks_run (request->project, FALSE, run_options, error);
  return request->results != NULL;
}

static TdadExit
print_checks (GPtrArray *results)
{
  for (guint i = 0; i < results->len; i++) {
    const TdadCheckResult *result = results->pdata[i];

    tdad_console_print_state (result->failures->len > 0 ? TDAD_STATE_RED : TDAD_STATE_GREEN);
    tdad_console_print (stdout, TDAD_INK_PLAIN, _("check “%s”"), result->name);
    tdad_console_print (stdout, TDAD_INK_DIM, " · %s\n", result->line);
  }
  return tdad_check_results_have_failure (results) ? TDAD_EXIT_NOT_GREEN : TDAD_EXIT_DONE;
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);
  g_autoptr (GPtrArray) features = NULL;
  g_autoptr (GPtrArray) runs = NULL;

  /* A broken file may hide features, and then nothing has been verified. */
  if (!tdad_problems_check (project->problems, NULL, error)
      || (features = tdad_project_select (project, (const char *const *)arguments, error)) == NULL
      || !keep_shard (features, error)
      || (runs = tdad_cli_run_tests (tdad_verify_features, project, features, error)) == NULL
      || (junit != NULL && !write_junit (runs, error)))
    return TDAD_EXIT_INVALID;
  CheckRequest request = { project, NULL };
  if (wants_checks && !tdad_cli_do_work (run_checks, &request, "", error))
    return TDAD_EXIT_CANNOT_RUN;

  g_autoptr (GPtrArray) checks = wants_checks ? request.results : tdad_check_results_new ();
  tdad_cli_print_problems (project->problems);
  if (runs->len == 0)
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", _("No feature here has tests yet."));

  TdadExit of_features = tdad_cli_print_verdicts (runs, TRUE);
  TdadExit of_checks = print_checks (checks);
  return MAX (of_features, of_checks);
}

const TdadCliCommand tdad_cli_verify = {
  .name = "verify",
  .arguments = "[TARGET…]",
  .summary = N_("Check the seals and run the tests afresh, as in CI"),
  .max_arguments = TDAD_ANY_NUMBER,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
