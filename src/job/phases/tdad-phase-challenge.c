#include "job/phases/tdad-phase-challenge.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "job/tdad-sealing.h"
#include "project/tdad-config-runner.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-challenge.h"
#include "proof/tdad-passing-run.h"
#include "proof/tdad-red-first.h"
#include "proof/tdad-test-turn.h"
#include "stack/tdad-test-additions.h"
#include "store/history/tdad-history.h"
#include "workspace/tdad-challenge-files.h"
#include "workspace/tdad-withheld.h"
#include <glib/gi18n.h>

/* Each find_…() below returns a fault: a reason why the challenger's tests are not kept. It returns
 * NULL if it finds no fault, and also when it sets the error. */

typedef struct {
  TdadJob *job;
  TdadRunOptions options;
  char *sealed_text;   /* of the test file, without the additions */
  GPtrArray *with_fix; /* its one TdadFeatureRun, or NULL */
} Challenge;

static TdadFeatureRun *
get_run (GPtrArray *runs)
{
  return runs->pdata[0];
}

/* Saves the files, and generates code from them again. A failure to generate is ignored here,
 * because the test run that follows shows it. */
static gboolean
refresh (Challenge *self, GError **error)
{
  TdadWorkspace *workspace = self->job->workspace;
  const char *output = NULL;

  if (!workspace->form->save (workspace, error))
    return FALSE;
  workspace->form->install (workspace, self->options.cancel, &output, NULL);
  return TRUE;
}

static GPtrArray *
run_tests (Challenge *self, GError **error)
{
  TdadWorkspace *workspace = self->job->workspace;
  g_autoptr (GPtrArray) runs = tdad_feature_runs_new ();

  tdad_feature_runs_add (runs, workspace->feature, NULL);
  return tdad_feature_runs_execute (workspace->home, workspace->project, runs, &self->options,
                                    error)
                 && workspace->form->tidy (workspace, error)
                 && !g_cancellable_set_error_if_cancelled (self->options.cancel, error)
             ? g_steal_pointer (&runs)
             : NULL;
}

static char *
find_fault_in_text (const TdadWorkspace *workspace)
{
  const TdadChangeSet *files = workspace->record->challenge;
  g_autoptr (GPtrArray) paths = tdad_change_set_list (files, NULL);
  g_autoptr (GPtrArray) withheld = tdad_withheld_find (workspace->home, workspace->root, paths);
  g_autofree char *address
      = tdad_red_first_find_fixed_address (workspace->project, workspace->feature);

  if (withheld->len > 0)
    return tdad_reason_new (N_("the test file cannot be committed, since %s"),
                            ((TdadWithheld *)withheld->pdata[0])->reason);
  if (address != NULL)
    return tdad_reason_new (N_("the tests use the hard-coded address %s, but the app gets a "
                               "new port for each run; use relative URLs"),
                            address);
  if (tdad_change_set_get (files, paths->pdata[0])->is_mixed
      && tdad_change_set_get (workspace->record->files, paths->pdata[0]) == NULL)
    return tdad_reason_new (N_("%s has uncommitted edits of yours"), (char *)paths->pdata[0]);
  return NULL;
}

static char *
find_fault_with_fix (Challenge *self, GError **error)
{
  const TdadWorkspace *workspace = self->job->workspace;
  g_autoptr (GPtrArray) again = NULL;

  if (!refresh (self, error) || (self->with_fix = run_tests (self, error)) == NULL)
    return NULL;

  const TdadFeatureRun *run = get_run (self->with_fix);
  gboolean has_failed = tdad_challenge_has_failed (run->result);
  if (has_failed && (again = run_tests (self, error)) == NULL)
    return NULL;

  char *fault = tdad_challenge_judge_with_fix (self->job->state->tests.seal, run->result,
                                               again != NULL ? get_run (again)->result : NULL);
  if (fault == NULL && run->broken->len > 0)
    fault = tdad_reason_new (N_("the tests change their own files when they run"));
  if (fault == NULL && !tdad_challenge_broke_off (run->result))
    fault = tdad_red_first_inspect_additions (workspace->project, workspace->feature, run->result);
  if (fault == NULL && !has_failed && run->verdict->state != TDAD_STATE_GREEN)
    fault = g_strdup (run->verdict->code);
  return fault;
}

/* A test file that imports a new module does not load without the fix, whatever its tests do. Then
 * only the file's text can tell whether the new tests use the app. */
static char *
find_unused_app (const Challenge *self)
{
  const TdadProject *project = self->job->workspace->project;
  const TdadNode *feature = self->job->workspace->feature;
  g_autofree char *path = tdad_feature_find_file (project, feature, TDAD_FILE_TEST);
  g_autofree char *text = tdad_feature_read_real (project, feature, TDAD_FILE_TEST, NULL);

  if (project->config->servers->len > 0 || tdad_config_get_runner (project->config)->is_end_to_end
      || text == NULL || self->sealed_text == NULL
      || !tdad_test_additions_ignore_imports (path, self->sealed_text, text))
    return NULL;
  return tdad_reason_new (N_("the new tests use nothing that the file imports from the app"));
}

static char *
find_fault_without_fix (Challenge *self, GError **error)
{
  TdadWorkspace *workspace = self->job->workspace;
  const TdadJobTests *tests = &self->job->state->tests;
  const TdadResult *with_fix = get_run (self->with_fix)->result;
  g_autoptr (GPtrArray) runs
      = tdad_challenge_files_hide_fix (workspace, error) && refresh (self, error)
            ? run_tests (self, error)
            : NULL;
  GError **next_error = runs != NULL ? error : NULL;

  if (!tdad_challenge_files_show_fix (workspace, next_error) || !refresh (self, next_error)
      || runs == NULL)
    return NULL;

  const TdadResult *without_fix = get_run (runs)->result;
  char *fault = tdad_challenge_judge_without_fix (tests->seal, (const char *const *)tests->red,
                                                  with_fix, without_fix);
  if (!tdad_challenge_has_failed (with_fix))
    return fault == NULL && without_fix->end != TDAD_RUN_COMPLETE ? find_unused_app (self) : fault;

  /* The refused tests may have found a real bug, so the reviewer gets a flag. */
  if (fault != NULL)
    tdad_workspace_remark (
        workspace,
        tdad_reason_new (N_("a challenge’s tests failed with the fix, but were not kept: %s"),
                         fault));
  return fault;
}

static char *
find_fault (Challenge *self, GError **error)
{
  TdadWorkspace *workspace = self->job->workspace;
  G_GNUC_UNUSED g_autoptr (TdadLock) turn
      = tdad_test_turn_take (workspace->home, self->options.cancel);
  int count = tdad_challenge_files_bring_in (workspace, error);

  if (count <= 0)
    return count == 0 ? tdad_reason_new (N_("the test file has changed meanwhile")) : NULL;

  char *fault = find_fault_in_text (workspace);
  if (fault == NULL)
    fault = find_fault_with_fix (self, error);
  return fault == NULL && *error == NULL ? find_fault_without_fix (self, error) : fault;
}

static gboolean
write_proof (TdadJob *job, const TdadSeal *seal, GError **error)
{
  TdadWorkspace *workspace = job->workspace;

  return tdad_sealing_write_proof (workspace, workspace->feature, seal, error)
         && workspace->form->save (workspace, error);
}

/* Says what the challenge found. A test run that broke off may name no test. */
static char *
dup_finding (const TdadResult *result, const char *const *added)
{
  g_auto (GStrv) failed = tdad_result_list_titles (result, TDAD_TEST_FAILED);

  if (tdad_challenge_broke_off (result))
    return g_strdup (result->problem);
  return tdad_text_list_strings (failed[0] != NULL ? (const char *const *)failed : added);
}

static gboolean
accept (Challenge *self, GError **error)
{
  TdadJob *job = self->job;
  TdadWorkspace *workspace = job->workspace;
  const TdadSeal *earlier = job->state->tests.seal;
  TdadFeatureRun *run = get_run (self->with_fix);
  g_autoptr (GPtrArray) sealed = tdad_text_set_list (earlier->files);
  g_auto (GStrv) added = tdad_challenge_list_added (earlier, run->result);
  gboolean has_failed = tdad_challenge_has_failed (run->result);
  g_autofree char *finding = dup_finding (run->result, (const char *const *)added);
  g_autofree char *reason
      = tdad_reason_new (N_("the fix fails tests that it had not seen: %s"), finding);

  run->seal = tdad_seal_new (workspace->project, workspace->feature, sealed);
  run->seal->seen_red = earlier->seen_red;
  run->seal->runner = tdad_runner_config_copy (earlier->runner);
  run->seal->tests = g_strdupv (earlier->tests);
  tdad_seal_take_result (run->seal, run->result);
  if (!write_proof (job, run->seal, error))
    return FALSE;

  tdad_challenge_files_accept (workspace);
  tdad_history_add_generated (workspace->home, workspace->key, (const char *const *)added);
  tdad_job_set_result (job, tdad_result_copy (run->result));
  if (has_failed)
    tdad_passing_run_drop (workspace->home, workspace->record->id);
  else
    tdad_passing_run_extend (workspace->home, workspace->record->id, workspace->project,
                             workspace->feature, run->result);
  /* The same tests do run without the fix, so the fix is what breaks the test run. */
  if (tdad_challenge_broke_off (job->result))
    job->result->end = TDAD_RUN_UNSOUND;
  tdad_job_report (job, &(TdadOutcome){ has_failed ? TDAD_OUTCOME_CHALLENGE_FAILED
                                                   : TDAD_OUTCOME_CHALLENGE_PASSED,
                                        .reason = reason, .text = finding,
                                        .list = (const char *const *)added, .seal = run->seal });
  return TRUE;
}

static gboolean
put_back (TdadWorkspace *workspace, GError **error)
{
  return tdad_challenge_files_put_back (workspace, error)
         && workspace->form->save (workspace, error);
}

static void
conclude (Challenge *self, GError **error)
{
  TdadJob *job = self->job;
  g_autofree char *fault = find_fault (self, error);

  if (*error == NULL && fault == NULL && accept (self, error)) {
    if (job->state->challenge.stage == TDAD_CHALLENGE_STAGE_FAILING)
      tdad_feature_runs_record_draft (job->workspace->home, self->with_fix, error);
  } else if (put_back (job->workspace, *error == NULL ? error : NULL) && *error == NULL) {
    tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_CHALLENGE_REFUSED, .reason = fault });
  }
}

void
tdad_phase_try_challenge (TdadJob *job, const TdadRunOptions *options)
{
  TdadWorkspace *workspace = job->workspace;
  g_auto (GStrv) variables = tdad_workspace_dup_variables (workspace);
  g_autofree char *detail = tdad_reason_new (N_("trying the challenge’s tests"));
  g_autofree char *sealed_text
      = tdad_feature_read_real (workspace->project, workspace->feature, TDAD_FILE_TEST, NULL);
  g_autoptr (GError) error = NULL;
  Challenge self = { job, *options, sealed_text, NULL };

  self.options.variables = (const char *const *)variables;
  workspace->record->is_trying_challenge = TRUE;
  if (tdad_job_store (job, TDAD_ACTIVITY_CHALLENGE, detail, &error))
    conclude (&self, &error);
  workspace->record->is_trying_challenge = FALSE;
  if (error == NULL)
    tdad_job_store (job, TDAD_ACTIVITY_CHALLENGE, detail, &error);
  if (error != NULL)
    tdad_job_fail (job, error);
  g_clear_pointer (&self.with_fix, g_ptr_array_unref);
}

gboolean
tdad_phase_faults_challenge (const TdadJob *job, const TdadCandidate *candidate)
{
  const TdadJobChallenge *challenge = &job->state->challenge;

  if (challenge->stage != TDAD_CHALLENGE_STAGE_PASSED)
    return FALSE;
  if (candidate->end != TDAD_GATE_FLAKY)
    return candidate->faults_tests;

  g_auto (GStrv) failed = tdad_result_list_titles (candidate->failure, TDAD_TEST_FAILED);
  for (guint i = 0; failed[i] != NULL; i++)
    if (!g_strv_contains ((const char *const *)challenge->tests, failed[i]))
      return FALSE;
  return failed[0] != NULL;
}

gboolean
tdad_phase_withdraw_challenge (TdadJob *job, const char *reason, GError **error)
{
  TdadWorkspace *workspace = job->workspace;
  g_autoptr (TdadSeal) seal = tdad_seal_copy (job->state->tests.seal);
  g_autoptr (GPtrArray) paths = tdad_change_set_list (workspace->record->challenge, NULL);
  g_autoptr (GStrvBuilder) titles = g_strv_builder_new ();

  if (!tdad_challenge_files_put_back (workspace, error))
    return FALSE;
  /* If someone else has changed a file since, the file and its hash in the seal stay as they
   * are. */
  for (guint i = 0; i < paths->len; i++)
    if (tdad_change_set_get (workspace->record->challenge, paths->pdata[i])->is_shelved)
      tdad_seal_update_file (seal, workspace->root, paths->pdata[i]);
  for (char **title = seal->tests; *title != NULL; title++)
    if (!g_strv_contains ((const char *const *)job->state->challenge.tests, *title))
      g_strv_builder_add (titles, *title);
  g_strfreev (seal->tests);
  seal->tests = g_strv_builder_end (titles);

  if (!write_proof (job, seal, error))
    return FALSE;
  tdad_job_report (
      job, &(TdadOutcome){ TDAD_OUTCOME_CHALLENGE_WITHDRAWN, .reason = reason, .seal = seal });
  return TRUE;
}
