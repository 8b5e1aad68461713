#include "job/phases/tdad-phase-land.h"

#include "base/tdad-reason.h"
#include "git/tdad-git.h"
#include "job/phases/tdad-phase-challenge.h"
#include "job/tdad-commit-message.h"
#include "job/tdad-sealing.h"
#include "project/tdad-checks.h"
#include "proof/tdad-passing-run.h"
#include "stack/tdad-file-role.h"
#include "store/history/tdad-history-landings.h"
#include "store/history/tdad-history-tests.h"
#include "store/tdad-store-jobs.h"
#include "store/tdad-store.h"
#include "workspace/tdad-rescue.h"
#include "workspace/tdad-workspace-scan.h"
#include <glib/gi18n.h>

/* @commit is NULL if there was nothing to commit, or no git. */
static char *
describe_commit (const TdadRepository *repository, const char *commit)
{
  g_autofree char *start = g_strndup (commit, 7);

  if (commit != NULL)
    return tdad_reason_new (N_("commit %s"), start);
  return repository->has_git ? tdad_reason_new (N_("nothing to commit"))
                             : tdad_reason_new (N_("no commit, since there is no git repository"));
}

/* Returns the feature's note. */
static char *
record_landing (const TdadRepository *repository, const TdadCandidate *candidate)
{
  char *note = tdad_reason_join (g_strdup (candidate->note),
                                 describe_commit (repository, candidate->commit));

  if (candidate->commit != NULL || !repository->has_git) {
    g_autoptr (TdadRecord) stored = tdad_store_read_record (repository->home, candidate->key, NULL);

    tdad_store_write_landing (repository->home, candidate->key, candidate->commit,
                              candidate->remarks, NULL);
    tdad_history_describe_landing (repository->home, candidate->key,
                                   stored != NULL ? stored->notes : NULL);
  }
  note = tdad_reason_join (note, g_strdup (candidate->remarks));
  return tdad_reason_join (note, g_strdup (candidate->footnote));
}

char *
tdad_phase_close_staged (TdadRepository *repository, const TdadCandidate *candidate)
{
  char *note = record_landing (repository, candidate);

  /* The branch is deleted last. It stays if the user has added commits to it. */
  if (tdad_store_write_job (repository->home, candidate->key, &(TdadStoredJob){ 0 }, NULL))
    g_free (tdad_git_run (repository->home, NULL, "update-ref", "-d", candidate->branch,
                          candidate->head, NULL));
  return note;
}

static char *
describe_challenge (const TdadJobChallenge *challenge)
{
  char *caught = challenge->n_caught > 0
                     ? tdad_reason_new_plural ("a challenge caught %u bug, which is fixed",
                                               "challenges caught %u bugs, which are fixed",
                                               challenge->n_caught, challenge->n_caught)
                     : NULL;

  if (challenge->stage != TDAD_CHALLENGE_STAGE_VOID)
    return caught;
  return tdad_reason_join (
      caught, caught != NULL
                  ? tdad_reason_new (N_("its last fix was not challenged: %s"), challenge->finding)
                  : tdad_reason_new (N_("not challenged: %s"), challenge->finding));
}

static char *
describe_strength (const TdadJobState *state)
{
  guint count
      = state->strength != NULL && !state->needs_mutation ? state->strength->survivors->len : 0;

  return tdad_reason_join (
      describe_challenge (&state->challenge),
      count > 0 ? tdad_reason_new_plural ("%u mutant survives", "%u mutants survive", count, count)
                : NULL);
}

static TdadCandidate *
make_candidate (const TdadJob *job)
{
  const TdadWorkspace *workspace = job->workspace;
  const TdadJobTests *tests = &job->state->tests;
  g_autofree char *message = tdad_commit_message_for_feature (job);
  TdadCandidate *candidate = tdad_candidate_new (workspace, message, tests->seal);

  candidate->must_repeat = tests->must_repeat;
  candidate->remarks = g_strdup (job->flags);
  candidate->footnote
      = tdad_reason_join (describe_strength (job->state),
                          tdad_rescue_describe_uncommitted (workspace, candidate->remarks));
  if (!workspace->form->is_shared
      && tdad_change_set_has_any (workspace->record->files, tdad_path_lists_packages))
    candidate->footnote = tdad_reason_join (
        candidate->footnote,
        tdad_reason_new (N_("its dependencies changed, so install them in your checkout")));
  if (!workspace->form->is_shared)
    candidate->footnote = tdad_job_mention_ignored_work (job, candidate->footnote);
  return candidate;
}

static void
finish_in_place (TdadJob *job, const TdadCandidate *candidate)
{
  /* The summary points the user to each job whose state has a flag. */
  if (candidate->remarks != NULL)
    tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_REMARK, .reason = candidate->remarks });
  tdad_job_finish (job, TDAD_ENDING_GREEN, record_landing (job->workspace->repository, candidate));
}

/* A staged feature is no longer red, but becomes green only once it has landed. So it is stored as
 * pending. */
static void
finish_staged (TdadJob *job, const TdadCandidate *candidate)
{
  const TdadWorkspace *workspace = job->workspace;
  g_autoptr (TdadRecord) stored = tdad_store_read_record (workspace->home, workspace->key, NULL);
  g_autoptr (TdadVerdict) verdict = tdad_verdict_new (TDAD_STATE_PENDING, NULL);

  if (stored != NULL && !stored->is_proven && job->result != NULL)
    tdad_store_write_runs (workspace->home,
                           &(TdadStoredRun){ workspace->key, verdict, job->result, NULL, FALSE }, 1,
                           NULL);
  if (job->setting.gate->pull_requests != NULL)
    tdad_job_finish (job, TDAD_ENDING_IN_REVIEW, g_strdup (candidate->note));
  else
    tdad_job_finish (job, TDAD_ENDING_STAGED,
                     tdad_reason_new (N_("it will land once a full run has passed")));
}

/* Takes the candidate's failure as the job's evidence. */
static gboolean
record_failure (TdadJob *job, TdadCandidate *candidate, const char *reason, GError **error)
{
  g_autoptr (TdadVerdict) verdict = tdad_verdict_new (TDAD_STATE_RED, reason);

  tdad_job_set_result (job, g_steal_pointer (&candidate->failure));
  tdad_passing_run_drop (job->workspace->home, job->workspace->record->id);
  return tdad_store_write_runs (job->workspace->home,
                                &(TdadStoredRun){ job->workspace->key, verdict, job->result, NULL,
                                                  job->state->tests.seal->seen_red },
                                1, error);
}

/* Handles work that the gate has sent back. The fixer must be able to reproduce the failure, so the
 * workspace is reset to the files that the gate tested. */
static gboolean
take_back (TdadJob *job, TdadCandidate *candidate, GError **error)
{
  TdadWorkspace *workspace = job->workspace;
  const TdadJobState *state = job->state;

  if (!workspace->form->clean (workspace, candidate->failed_own, error)
      || !tdad_sealing_catch_up (job, error))
    return FALSE;
  if (candidate->end == TDAD_GATE_OUTDATED || state->conflicts[0] != NULL
      || state->tests.need_vetting) {
    tdad_job_report (job, &(TdadOutcome){ .kind = TDAD_OUTCOME_FILES_CHANGED });
    return TRUE;
  }

  g_autofree char *reason = tdad_reason_join (
      g_strdup (candidate->note),
      candidate->failed_own ? tdad_rescue_describe_uncommitted (workspace, NULL) : NULL);
  if (!record_failure (job, candidate, reason, error))
    return FALSE;

  /* The gate tests only the commit, so ignored files may be what the tests lacked there. */
  reason = tdad_job_mention_ignored_work (job, reason);
  tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_SENT_BACK, .reason = reason,
                                        .faults_tests = candidate->faults_tests,
                                        .is_from_review = candidate->is_from_review });
  return TRUE;
}

static void
ask_for_review (TdadJob *job)
{
  const TdadWorkspace *workspace = job->workspace;
  g_autoptr (TdadRecord) stored = tdad_store_read_record (workspace->home, workspace->key, NULL);
  g_autofree char *reason
      = tdad_reason_new (N_("not green until the change that makes its tests pass has landed"));

  /* A real failure stays stored, because it applies again if the change is dropped. */
  if (stored != NULL && !stored->is_proven && stored->state != TDAD_STATE_RED)
    tdad_store_write_state (workspace->home, workspace->key, TDAD_STATE_RED, reason, NULL);
  tdad_job_report (job, &(TdadOutcome){ .kind = TDAD_OUTCOME_REVIEWABLE });
}

static gboolean
take_answer (TdadJob *job, TdadCandidate *candidate, GError **error)
{
  /* The challenger's tests are withdrawn first. If the gate still objects without them, the cause
   * is in the other tests. */
  if (tdad_phase_faults_challenge (job, candidate))
    return tdad_phase_withdraw_challenge (job, candidate->note, error);

  switch (candidate->end) {
  case TDAD_GATE_STAGED:
    finish_staged (job, candidate);
    break;
  case TDAD_GATE_LANDED:
    finish_in_place (job, candidate);
    break;
  case TDAD_GATE_PASSED:
    ask_for_review (job);
    break;
  case TDAD_GATE_HELD:
    tdad_job_finish (job, TDAD_ENDING_HELD, g_strdup (candidate->note));
    break;
  case TDAD_GATE_OUTDATED:
  case TDAD_GATE_FAILED:
    return take_back (job, candidate, error);
  case TDAD_GATE_FLAKY:
    tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_TESTS_FLAKY, .reason = candidate->note });
    return record_failure (job, candidate, candidate->note, error);
  case TDAD_GATE_COULD_NOT_RUN:
    tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_COULD_NOT_RUN, .reason = candidate->note });
    break;
  case TDAD_GATE_UNPUBLISHED:
    tdad_job_report_reason (
        job, TDAD_OUTCOME_BROKE,
        tdad_reason_new (N_("its tests pass, and its work is kept for the next run: %s"),
                         candidate->note));
    break;
  case TDAD_GATE_REFUSED:
    tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_NOT_COMMITTED, .reason = candidate->note });
    break;
  default:
    tdad_job_report (job, &(TdadOutcome){ .kind = TDAD_OUTCOME_STOPPED });
  }
  return TRUE;
}

gboolean
tdad_phase_take_returned (TdadJob *job, TdadCandidate *candidate, GError **error)
{
  /* Opening the job has merged the branch's tip into it, and may have found other work to do
   * first. */
  if (candidate->end == TDAD_GATE_HELD || job->state->phase != TDAD_PHASE_RUN)
    return TRUE;
  if (candidate->end != TDAD_GATE_COULD_NOT_RUN)
    return job->state->tests.seal == NULL || take_answer (job, candidate, error);
  /* The gate has already tried twice, so another try would not help. */
  tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_BROKE, .reason = candidate->note });
  return TRUE;
}

static gboolean
pass_gate (TdadJob *job, gboolean awaits_review, const TdadRunOptions *options, GError **error)
{
  g_autoptr (TdadCandidate) candidate = make_candidate (job);

  candidate->is_only_tried = awaits_review;
  tdad_gate_land (job->setting.gate, job->workspace, candidate, options);
  if (candidate->must_repeat
      && (candidate->end == TDAD_GATE_STAGED || candidate->end == TDAD_GATE_LANDED))
    tdad_history_forgive_flakes (job->workspace->home, candidate->key);
  return take_answer (job, candidate, error);
}

void
tdad_phase_land (TdadJob *job, const TdadRunOptions *options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) checks = tdad_checks_list (job->workspace->project);
  gboolean awaits_review
      = !job->state->is_approved && !tdad_change_set_is_empty (job->workspace->record->files)
        && (tdad_job_wants_review (job, "diff") || tdad_workspace_needs_review (job->workspace));

  tdad_job_gather_flags (job);
  if (!tdad_sealing_finish (job, &error)) {
    tdad_job_fail (job, error);
    return;
  }
  /* Nobody should review a change that the project's checks would send back. */
  if (awaits_review && checks->len == 0)
    ask_for_review (job);
  else if (!tdad_job_store (job, TDAD_ACTIVITY_LANDING, NULL, &error)
           || !pass_gate (job, awaits_review, options, &error))
    tdad_job_fail (job, error);
}
