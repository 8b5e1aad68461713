#include "cli/tdad-cli.h"
#include "cli/tdad-test-output.h"
#include "proof/tdad-run.h"
#include "status/tdad-status.h"

static gboolean only_stale;

static const GOptionEntry options[] = {
  { "stale", 0, 0, G_OPTION_ARG_NONE, &only_stale, N_("Only the features that are stale"), NULL },
  G_OPTION_ENTRY_NULL,
};

static GPtrArray *
run_and_record (const TdadProject *project, GPtrArray *features, const TdadRunOptions *run_options,
                GError **error)
{
  return tdad_run_features (project, features, run_options->on_output, run_options->output_data,
                            run_options->cancel, error);
}

static gboolean
names_only_features (const TdadProject *project, GStrv targets)
{
  for (guint i = 0; targets[i] != NULL; i++)
    if (tdad_project_find_feature (project, targets[i], NULL) == NULL)
      return FALSE;
  return targets[0] != NULL;
}

static gboolean
has_any_run (GPtrArray *runs)
{
  for (guint i = 0; i < runs->len; i++)
    if (((TdadFeatureRun *)runs->pdata[i])->has_tests)
      return TRUE;
  return FALSE;
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadStatus) before = only_stale ? tdad_status_load (root) : NULL;
  g_autoptr (TdadProject) project
      = before != NULL ? tdad_project_ref (before->project) : tdad_project_load (root);
  g_autoptr (GPtrArray) features
      = tdad_project_select (project, (const char *const *)arguments, error);

  if (features == NULL)
    return TDAD_EXIT_INVALID;
  for (guint i = features->len; before != NULL && i-- > 0;)
    if (tdad_status_get (before, features->pdata[i])->state != TDAD_STATE_STALE)
      g_ptr_array_remove_index (features, i);

  g_autoptr (GPtrArray) runs = tdad_cli_run_tests (run_and_record, project, features, error);
  if (runs == NULL)
    return TDAD_EXIT_CANNOT_RUN;

  gboolean were_named = names_only_features (project, arguments);
  TdadExit status = tdad_cli_print_verdicts (runs, were_named);
  if (runs->len == 0)
    tdad_console_print (stderr, TDAD_INK_PLAIN, "%s\n",
                        only_stale ? _("Nothing is stale.") : _("There is no feature to run."));
  tdad_cli_print_problems (project->problems);
  /* A broken file may hide features that should have run. */
  if (!were_named && tdad_problems_have_error (project->problems))
    return TDAD_EXIT_INVALID;
  /* A run in which no test ran must not look like a pass. */
  return has_any_run (runs) || (only_stale && runs->len == 0) ? status
                                                              : MAX (status, TDAD_EXIT_NOT_GREEN);
}

const TdadCliCommand tdad_cli_run = {
  .name = "run",
  .arguments = "[TARGET…]",
  .summary = N_("Run tests, and record each feature's state"),
  .max_arguments = TDAD_ANY_NUMBER,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
