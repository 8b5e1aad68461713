#include "job/phases/tdad-phase-run.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "job/tdad-sealing.h"
#include "landing/tdad-regressions.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-passing-run.h"
#include "proof/tdad-red-first.h"
#include "proof/tdad-scenario-gaps.h"
#include "proof/tdad-test-turn.h"
#include "runner/compiled/tdad-tool-run.h"
#include "store/history/tdad-history.h"
#include "store/tdad-store.h"
#include <glib/gi18n.h>

/* Only failures are recorded in this phase. A pass is recorded once the work has landed. */
static gboolean
record_failure (TdadJob *job, GPtrArray *runs, TdadState state, const char *reason, GError **error)
{
  TdadFeatureRun *run = runs->pdata[0];
  TdadVerdict *verdict = tdad_verdict_new (state, reason);

  tdad_verdict_free (run->verdict);
  run->verdict = verdict;
  tdad_passing_run_drop (job->workspace->home, job->workspace->record->id);
  return tdad_feature_runs_record_draft (job->workspace->home, runs, error);
}

static gboolean
record_refusal (TdadJob *job, GPtrArray *runs, const char *fault, GError **error)
{
  g_clear_pointer (&((TdadFeatureRun *)runs->pdata[0])->seal, tdad_seal_free);
  return record_failure (job, runs, TDAD_STATE_RED, fault, error);
}

/* After only the action file was rewritten, each test that was red must still be red. Otherwise the
 * new action, and not the app, makes that test pass. */
static char *
find_lost_red (const TdadJobState *state, const TdadResult *result)
{
  g_autoptr (GPtrArray) lost = g_ptr_array_new ();

  for (guint i = 0; state->grants.writer == TDAD_WRITER_ACTION_ONLY && i < result->tests->len;
       i++) {
    const TdadTestResult *test = result->tests->pdata[i];
    if (test->outcome == TDAD_TEST_PASSED
        && g_strv_contains ((const char *const *)state->tests.red, test->title))
      g_ptr_array_add (lost, test->title);
  }

  g_autofree char *list = tdad_text_list (lost);
  return lost->len > 0 ? tdad_reason_new (N_("with the new action, these tests pass although the "
                                             "feature is not built: %s"),
                                          list)
                       : NULL;
}

/* The features whose tests the writer was allowed to change are checked and sealed again too. */
static char *
vet_granted (TdadJob *job, const TdadRunOptions *options, GError **error)
{
  TdadWorkspace *workspace = job->workspace;
  const TdadProject *project = workspace->project;
  g_autoptr (GPtrArray) runs = tdad_feature_runs_new ();

  for (char **key = job->state->grants.features; *key != NULL; key++) {
    const TdadNode *other = tdad_graph_get_feature (project->graph, *key);
    TdadFeatureRun *run
        = other != NULL ? tdad_feature_runs_add_sealed (runs, workspace->home, project, other, NULL)
                        : NULL;
    g_autoptr (GPtrArray) broken = run != NULL && run->seal != NULL
                                       ? tdad_seal_list_broken (run->seal, project, other)
                                       : NULL;

    if (run != NULL && (broken == NULL || broken->len == 0))
      g_ptr_array_remove (runs, run);
  }
  if (runs->len > 0 && !tdad_feature_runs_execute (workspace->home, project, runs, options, error))
    return NULL;
  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];
    g_autofree char *fault
        = run->has_tests ? tdad_red_first_find_fault (project, run->feature, run->result, options)
                         : g_strdup (run->verdict->code);

    if (fault != NULL)
      return tdad_reason_new ("%s: %s", run->feature->key, fault);
    run->as_run->seen_red = run->seal->seen_red;
    run->as_run->runner = tdad_runner_config_copy (run->seal->runner);
    tdad_seal_take_result (run->as_run, run->result);
    tdad_workspace_remark (
        workspace,
        tdad_reason_new (N_("the tests of %s were changed, as you approved"), run->feature->key));
    if (!tdad_sealing_write_proof (workspace, run->feature, run->as_run, error))
      return NULL;
  }
  return NULL;
}

static gboolean
judge_sealed (TdadJob *job, GPtrArray *runs, gboolean was_red, GError **error)
{
  const TdadWorkspace *workspace = job->workspace;
  const TdadFeatureRun *run = runs->pdata[0];

  if (run->verdict->state != TDAD_STATE_GREEN) {
    tdad_job_report (job,
                     &(TdadOutcome){ TDAD_OUTCOME_TESTS_FAILED, .reason = run->verdict->code });
    return record_failure (job, runs, TDAD_STATE_RED, run->verdict->code, error);
  }

  /* Tests that the user sealed by hand are accepted even if they miss scenarios. The reviewer gets
   * a flag. */
  char *gaps
      = job->state->tests.were_written
            ? NULL
            : tdad_scenario_gaps_describe (workspace->project, workspace->feature, run->result);
  if (gaps != NULL)
    tdad_workspace_remark (job->workspace, gaps);

  /* An assertion inside a condition may have stopped running after the fix, so the tests are
   * inspected again. */
  g_autofree char *fault
      = job->state->tests.were_written
            ? tdad_red_first_inspect (workspace->project, workspace->feature, run->result)
            : NULL;
  tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_TESTS_PASSED, .reason = run->verdict->code,
                                        .text = fault, .was_red = was_red });
  if (fault != NULL)
    return record_refusal (job, runs, fault, error);
  return job->state->tests.pass
         || record_failure (job, runs, TDAD_STATE_RED, job->state->note, error);
}

static char *
find_fault (TdadJob *job, const TdadFeatureRun *run, const TdadRunOptions *options, GError **error)
{
  TdadWorkspace *workspace = job->workspace;
  char *fault = run->broken->len > 0
                    ? tdad_reason_new (N_("the tests change their own files when they run"))
                    : find_lost_red (job->state, run->result);

  if (fault == NULL)
    fault
        = tdad_red_first_find_fault (workspace->project, workspace->feature, run->result, options);
  return fault == NULL && workspace->form->tidy (workspace, error)
             ? vet_granted (job, options, error)
             : fault;
}

static gboolean
vet (TdadJob *job, GPtrArray *runs, const TdadRunOptions *options, GError **error)
{
  TdadWorkspace *workspace = job->workspace;
  TdadFeatureRun *run = runs->pdata[0];
  g_autofree char *fault = find_fault (job, run, options, error);

  if (*error != NULL || g_cancellable_set_error_if_cancelled (options->cancel, error))
    return FALSE;
  if (fault != NULL) {
    /* These tests did not load before the fix, so the fix may be what spoils them. */
    if (job->state->tests.seal != NULL && !job->state->tests.need_vetting)
      tdad_workspace_remark (
          workspace, tdad_reason_new (
                         N_("its sealed tests went back to their writer after a fix: %s"), fault));
    tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_TESTS_REFUSED, .reason = fault });
    return record_refusal (job, runs, fault, error);
  }

  int brought_back = tdad_sealing_seal (job, run->result, error)
                         ? tdad_change_set_unshelve (workspace->record->files, NULL,
                                                     workspace->home, workspace->root, error)
                         : -1;
  if (brought_back < 0 || !workspace->form->save (workspace, error))
    return FALSE;
  g_clear_pointer (&run->seal, tdad_seal_free);
  run->seal = tdad_seal_copy (job->state->tests.seal);
  if (job->state->tests.were_written)
    tdad_history_add_generated (workspace->home, workspace->key,
                                (const char *const *)run->seal->tests);
  if (brought_back == 0)
    return judge_sealed (job, runs, FALSE, error);

  tdad_job_report (job, &(TdadOutcome){ .kind = TDAD_OUTCOME_FILES_CHANGED });
  return run->verdict->state == TDAD_STATE_GREEN
         || record_failure (job, runs, TDAD_STATE_RED, run->verdict->code, error);
}

static gboolean
judge_error (TdadJob *job, GPtrArray *runs, gboolean could_run, GError **error)
{
  const TdadFeatureRun *run = runs->pdata[0];

  tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_TESTS_ERRED, .reason = run->verdict->code,
                                        .could_run = could_run });

  gboolean is_fixers_fault = job->state->session.errors_in_a_row == 0;
  if (is_fixers_fault)
    job->result->end = TDAD_RUN_UNSOUND;
  return record_failure (job, runs, is_fixers_fault ? TDAD_STATE_RED : TDAD_STATE_ERROR,
                         run->verdict->code, error);
}

/* Returns whether the fix has uncovered a mistake in the test file, which then goes back to the
 * test writer. Sealed tests that fail to load for any other reason stay with the fixer. Otherwise a
 * fixer could break them to get them rewritten without a dispute. */
static gboolean
has_hidden_mistake (const TdadJob *job, const TdadResult *result)
{
  TdadWorkspace *workspace = job->workspace;
  g_autofree char *file
      = tdad_feature_find_file (workspace->project, workspace->feature, TDAD_FILE_TEST);

  return tdad_tool_has_found_hidden_mistake (result, file);
}

static gboolean
judge (TdadJob *job, GPtrArray *runs, const TdadRunOptions *options, GError **error)
{
  const TdadWorkspace *workspace = job->workspace;
  const TdadJobTests *tests = &job->state->tests;
  const TdadFeatureRun *run = runs->pdata[0];
  gboolean was_red = job->result != NULL && tdad_result_failed_in_app (job->result);
  gboolean could_run = job->result != NULL && job->result->end != TDAD_RUN_IMPOSSIBLE;

  if (run->result->end == TDAD_RUN_CANCELLED) {
    tdad_job_report (job, &(TdadOutcome){ .kind = TDAD_OUTCOME_STOPPED });
    return TRUE;
  }
  tdad_job_set_result (job, tdad_result_copy (run->result));
  if (run->verdict->state == TDAD_STATE_GREEN)
    tdad_passing_run_keep (workspace->home, workspace->record->id, workspace->project,
                           workspace->feature, run->result);
  else
    tdad_passing_run_drop (workspace->home, workspace->record->id);
  if (!run->has_tests) {
    tdad_job_report (job, &(TdadOutcome){ .kind = TDAD_OUTCOME_FILES_CHANGED });
    return TRUE;
  }
  if (run->verdict->state == TDAD_STATE_ERROR)
    return judge_error (job, runs, could_run, error);
  if (tests->seal == NULL || tests->need_vetting)
    return vet (job, runs, options, error);
  if (tests->seal->tests == NULL && run->broken->len == 0
      && (run->result->end == TDAD_RUN_COMPLETE || has_hidden_mistake (job, run->result)))
    return vet (job, runs, options, error);
  return judge_sealed (job, runs, was_red, error);
}

static GPtrArray *
execute (const TdadJob *job, const TdadRunOptions *options, GError **error)
{
  const TdadWorkspace *workspace = job->workspace;
  const TdadJobTests *tests = &job->state->tests;
  g_autoptr (GPtrArray) runs = tdad_feature_runs_new ();

  tdad_feature_runs_add (runs, workspace->feature,
                         tests->seal != NULL && !tests->need_vetting ? tdad_seal_copy (tests->seal)
                                                                     : NULL);
  return tdad_feature_runs_execute (workspace->home, workspace->project, runs, options, error)
             ? g_steal_pointer (&runs)
             : NULL;
}

/* A failure after a fix is repeated to rule out flakiness, because a test run costs far less than
 * another fix attempt. */
static gboolean
is_worth_repeating (const TdadJob *job, const TdadFeatureRun *run)
{
  return job->state->session.was_fixed && run->seal != NULL && run->broken->len == 0
         && run->result->end == TDAD_RUN_COMPLETE
         && tdad_result_count (run->result, TDAD_TEST_FAILED)
                    + tdad_result_count (run->result, TDAD_TEST_FLAKY)
                > 0;
}

static gboolean
take_flake (TdadJob *job, GPtrArray *runs, GError **error)
{
  const TdadFeatureRun *run = runs->pdata[0];
  g_autofree char *reason = tdad_regressions_describe_flake (run);

  tdad_regressions_mark_flaky (job->workspace->home, runs);
  tdad_job_set_result (job, tdad_result_copy (run->result));
  tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_TESTS_FLAKY, .reason = reason });
  return record_failure (job, runs, TDAD_STATE_RED, reason, error);
}

/* Tests that passed on the user's branch may have been broken by staged work. The job then waits
 * for the full run, which blames that work. This failure must not be fixed, nor count as seen
 * red. */
static gboolean
holds_for_full_run (TdadJob *job, const TdadFeatureRun *run)
{
  const TdadWorkspace *workspace = job->workspace;

  if (job->setting.gate->staging == NULL || !tdad_run_has_failed (run)
      || !tdad_change_set_is_empty (workspace->record->files))
    return FALSE;

  g_autoptr (TdadRecord) stored = tdad_store_read_record (workspace->home, workspace->key, NULL);
  g_auto (GStrv) beneath
      = tdad_staging_list_beneath (workspace->repository, workspace->record->base);
  job->awaits_full_run = stored != NULL && stored->state <= TDAD_STATE_STALE && stored->n_passed > 0
                         && beneath[0] != NULL;
  if (job->awaits_full_run)
    tdad_job_finish (
        job, TDAD_ENDING_HELD,
        tdad_reason_new (N_("its tests passed on your branch, but fail with the staged features; "
                            "it waits for the full run to find the cause")));
  return job->awaits_full_run;
}

static GStrv
dup_variables (const TdadWorkspace *workspace)
{
  return g_environ_setenv (tdad_workspace_dup_variables (workspace), "TDAD_SCREENSHOTS", "on",
                           FALSE);
}

static gboolean
run_tests (TdadJob *job, const TdadRunOptions *options, GError **error)
{
  TdadWorkspace *workspace = job->workspace;
  g_auto (GStrv) variables = dup_variables (workspace);
  TdadRunOptions in_slot = *options;
  G_GNUC_UNUSED g_autoptr (TdadLock) turn = tdad_test_turn_take (workspace->home, options->cancel);

  in_slot.variables = (const char *const *)variables;

  g_autoptr (GPtrArray) runs = execute (job, &in_slot, error);
  if (runs == NULL || holds_for_full_run (job, runs->pdata[0]))
    return runs != NULL;
  if (!is_worth_repeating (job, runs->pdata[0]))
    return judge (job, runs, &in_slot, error);

  g_autoptr (GPtrArray) again
      = workspace->form->tidy (workspace, error) ? execute (job, &in_slot, error) : NULL;
  if (again == NULL)
    return FALSE;
  return ((TdadFeatureRun *)again->pdata[0])->verdict->state == TDAD_STATE_GREEN
             ? take_flake (job, runs, error)
             : judge (job, again, &in_slot, error);
}

/* Returns whether the tests can run. */
static gboolean
install (TdadJob *job, GCancellable *cancel)
{
  TdadWorkspace *workspace = job->workspace;
  g_autoptr (GError) error = NULL;
  const char *output = NULL;

  if (workspace->form->install (workspace, cancel, &output, &error)
      && workspace->form->save (workspace, &error))
    return TRUE;
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    tdad_job_fail (job, error);
    return FALSE;
  }
  tdad_job_set_problem (job,
                        output != NULL ? _("building or generating its code fails")
                                       : _("its dependencies do not install"),
                        output != NULL ? output : error->message);
  tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_NOT_INSTALLED, .reason = error->message });
  return FALSE;
}

void
tdad_phase_run (TdadJob *job, const TdadRunOptions *options)
{
  TdadWorkspace *workspace = job->workspace;
  g_autoptr (GError) error = NULL;
  g_autofree char *address
      = tdad_red_first_find_fixed_address (workspace->project, workspace->feature);

  if (address != NULL) {
    tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_FIXED_ADDRESS, .text = address });
    if (job->state->session.ending == TDAD_ENDING_ERROR)
      tdad_store_write_state (workspace->home, workspace->key, TDAD_STATE_ERROR, job->state->note,
                              NULL);
  } else if (tdad_job_store (job, TDAD_ACTIVITY_RUN, NULL, &error) && install (job, options->cancel)
             && run_tests (job, options, &error)) {
    workspace->form->tidy (workspace, &error);
  }
  if (error != NULL)
    tdad_job_fail (job, error);
}

void
tdad_phase_refresh_evidence (TdadJob *job, const TdadRunOptions *options)
{
  TdadWorkspace *workspace = job->workspace;
  g_auto (GStrv) variables = dup_variables (workspace);
  TdadRunOptions in_slot = *options;
  const char *output = NULL;

  if (!tdad_job_store (job, TDAD_ACTIVITY_RUN, NULL, NULL)
      || !workspace->form->install (workspace, options->cancel, &output, NULL))
    return;
  in_slot.variables = (const char *const *)variables;

  G_GNUC_UNUSED g_autoptr (TdadLock) turn = tdad_test_turn_take (workspace->home, options->cancel);
  g_autoptr (GPtrArray) runs = execute (job, &in_slot, NULL);
  const TdadFeatureRun *run = runs != NULL ? runs->pdata[0] : NULL;
  if (run != NULL && run->verdict->state == TDAD_STATE_GREEN) {
    tdad_passing_run_keep (workspace->home, workspace->record->id, workspace->project,
                           workspace->feature, run->result);
  } else if (run != NULL && run->verdict->state == TDAD_STATE_RED
             && !g_cancellable_is_cancelled (options->cancel)) {
    tdad_job_set_result (job, tdad_result_copy (run->result));
    record_failure (job, runs, TDAD_STATE_RED, run->verdict->code, NULL);
  }
  workspace->form->tidy (workspace, NULL);
}
