#include "proof/tdad-run.h"

#include "base/tdad-reason.h"
#include "project/tdad-feature-files.h"
#include "project/tdad-step.h"
#include "proof/tdad-reverted.h"
#include "proof/tdad-run-notes.h"
#include "proof/tdad-runner-change.h"
#include "proof/tdad-scenario-gaps.h"
#include "proof/tdad-seal-book.h"
#include "proof/tdad-test-turn.h"
#include "proof/tdad-verdict.h"
#include "runner/tdad-install.h"
#include "store/history/tdad-history.h"
#include "store/tdad-store-jobs.h"
#include <glib/gi18n.h>

static gboolean
are_real_tests (const TdadResult *result)
{
  return result->end == TDAD_RUN_APP_BROKEN
         || (result->end == TDAD_RUN_COMPLETE && result->tests->len > 0);
}

/* Makes the seal at the first run of real tests, and lists them at the first that loads. */
static gboolean
keep_seal (const TdadProject *project, TdadFeatureRun *run, TdadRunnerChange *runner,
           GError **error)
{
  if (run->broken->len > 0) {
    if (run->seal == NULL && run->verdict->state == TDAD_STATE_GREEN) {
      run->verdict->state = TDAD_STATE_STALE;
      tdad_verdict_remark (run->verdict, tdad_reason_new (N_("its files changed while they ran")));
    }
    return TRUE;
  }
  if (run->seal == NULL && are_real_tests (run->result)) {
    run->seal = tdad_seal_copy (run->as_run);
    tdad_runner_change_record (runner, run->seal, FALSE);
  }
  if (run->seal == NULL)
    return TRUE;
  if (run->seal->tests == NULL && are_real_tests (run->result))
    tdad_seal_take_result (run->seal, run->result);
  return tdad_runner_change_ensure_baseline (runner, run->seal, error)
         && tdad_seal_book_enter (project->root, project->root, run->feature->key, run->seal, error)
         && tdad_proof_write (project->root, run->feature, run->seal, error);
}

/* Tests that pass under a runner configuration that nobody has approved are in review. */
static void
check_runner (TdadRunnerChange *runner, TdadFeatureRun *run)
{
  TdadState state = run->verdict->state;

  if (run->seal == NULL || (state != TDAD_STATE_GREEN && state != TDAD_STATE_REVIEW))
    return;

  g_autoptr (GPtrArray) changed = tdad_runner_change_list (runner, run->seal);
  tdad_feature_run_review_runner (run, changed);
}

/* By hand, scenarios without a test do not prevent green, but the user should know of them. So
 * should a test writer, whose tests are still red. */
static void
remark_on_gaps (const TdadProject *project, TdadFeatureRun *run, gboolean is_trial)
{
  gboolean has_tests = run->result->end == TDAD_RUN_COMPLETE && run->result->tests->len > 0;
  char *gaps = run->verdict->state == TDAD_STATE_GREEN || (is_trial && has_tests)
                   ? tdad_scenario_gaps_describe (project, run->feature, run->result)
                   : NULL;

  if (gaps != NULL)
    tdad_verdict_remark (run->verdict, gaps);
}

static void
explain_missing_tests (const TdadProject *project, TdadFeatureRun *run)
{
  g_autoptr (GError) error = NULL;

  if (run->has_tests || run->verdict->state != TDAD_STATE_PENDING
      || tdad_store_check_not_drafted (project->root, run->feature->key, &error))
    return;
  tdad_verdict_free (run->verdict);
  run->verdict = tdad_verdict_new (TDAD_STATE_PENDING, error->message);
}

static void
count_unless_draft (const TdadProject *project, GPtrArray *runs)
{
  if (!tdad_checkout_has_draft (project))
    tdad_feature_runs_count (project->root, runs);
}

GPtrArray *
tdad_run_features (const TdadProject *project, GPtrArray *features, TdadOutputFunc on_output,
                   gpointer output_data, GCancellable *cancel, GError **error)
{
  g_autoptr (GPtrArray) runs = tdad_feature_runs_new ();
  gboolean is_trial = tdad_is_called_by_agent ();
  const char *turns = g_getenv (TDAD_TURNS_VARIABLE);
  G_GNUC_UNUSED g_autoptr (TdadLock) turn
      = turns != NULL ? tdad_test_turn_take (turns, cancel) : NULL;
  const char *generate = is_trial ? g_getenv (TDAD_GENERATE_VARIABLE) : NULL;

  if (!is_trial && !tdad_reverted_settle (project, error))
    return NULL;
  if (generate != NULL
      && !tdad_install_run (project->root, generate, &(TdadRunOptions){ .cancel = cancel }, error))
    return NULL;
  for (guint i = 0; i < features->len; i++) {
    if (is_trial)
      tdad_feature_runs_add (runs, features->pdata[i], NULL);
    else if (tdad_feature_runs_add_sealed (runs, project->root, project, features->pdata[i], error)
             == NULL)
      return NULL;
  }

  g_autoptr (TdadRunnerChange) runner
      = !is_trial ? tdad_runner_change_new (project->root, project) : NULL;
  if (!tdad_feature_runs_execute (
          project->root, project, runs,
          &(TdadRunOptions){ .on_output = on_output, .output_data = output_data, .cancel = cancel },
          error))
    return NULL;
  for (guint i = 0; i < runs->len; i++) {
    remark_on_gaps (project, runs->pdata[i], is_trial);
    if (is_trial)
      continue;
    check_runner (runner, runs->pdata[i]);
    explain_missing_tests (project, runs->pdata[i]);
    if (!keep_seal (project, runs->pdata[i], runner, error))
      return NULL;
  }
  count_unless_draft (project, runs);
  if (!is_trial && !tdad_feature_runs_record_draft (project->root, runs, error))
    return NULL;
  /* The stored green is for the files as they were, so the status will say stale. Say so here too.
   */
  for (guint i = 0; i < runs->len; i++)
    if (((TdadFeatureRun *)runs->pdata[i])->is_outdated)
      ((TdadFeatureRun *)runs->pdata[i])->verdict->state = TDAD_STATE_STALE;
  return g_steal_pointer (&runs);
}

static void
add_states_to_history (const char *root, GPtrArray *runs)
{
  g_autofree TdadHistoryState *states = g_new (TdadHistoryState, runs->len);
  guint count = 0;

  for (guint i = 0; i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];

    if (run->history_id != 0)
      states[count++] = (TdadHistoryState){ run->feature->key, run->verdict->state };
  }
  if (count > 0)
    tdad_history_add_states (root, states, count);
}

GPtrArray *
tdad_verify_features (const TdadProject *project, GPtrArray *features,
                      const TdadRunOptions *options, GError **error)
{
  g_autoptr (GPtrArray) runs = tdad_feature_runs_new ();

  for (guint i = 0; i < features->len; i++) {
    g_autoptr (GError) cause = NULL;
    TdadSeal *seal = tdad_proof_read (project->root, features->pdata[i], &cause);
    g_autofree char *tests = cause == NULL ? tdad_feature_read_real (project, features->pdata[i],
                                                                     TDAD_FILE_TEST, &cause)
                                           : NULL;

    if (seal != NULL || tests != NULL)
      tdad_feature_runs_add (runs, features->pdata[i], seal);
    if (cause != NULL) {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }
  }

  g_autoptr (TdadRunnerChange) runner = tdad_runner_change_new (NULL, project);
  if (!tdad_feature_runs_execute (project->root, project, runs, options, error))
    return NULL;
  for (guint i = 0; i < runs->len; i++)
    check_runner (runner, runs->pdata[i]);
  count_unless_draft (project, runs);
  add_states_to_history (project->root, runs);
  for (guint i = 0; i < runs->len; i++)
    if (((TdadFeatureRun *)runs->pdata[i])->seal == NULL)
      tdad_verdict_remark (((TdadFeatureRun *)runs->pdata[i])->verdict,
                           tdad_reason_new (N_("unsealed")));
  return g_steal_pointer (&runs);
}
