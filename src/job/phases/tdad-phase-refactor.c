#include "job/phases/tdad-phase-refactor.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "git/tdad-diff.h"
#include "git/tdad-git.h"
#include "job/tdad-commit-message.h"
#include "status/tdad-refactor.h"
#include <glib/gi18n.h>

#define MAX_REASON_CHARS 1000
#define MAX_DIFF_BYTES (1024L * 1024)

/* Runs the feature's tests before any change. That shows which files the feature executes, and
 * proves that a later failure comes from the refactor. */
static gboolean
run_untouched (TdadJob *job, const TdadRunOptions *options, GError **error)
{
  TdadWorkspace *workspace = job->workspace;
  g_autoptr (GPtrArray) runs = tdad_feature_runs_new ();
  TdadOpening opening = { .is_new = TRUE, .is_throwaway = TRUE, .options = options };
  TdadRunOptions measuring = *options;
  TdadFeatureRun *run = NULL;
  gboolean has_users_commits = FALSE;
  const char *output = NULL;

  measuring.lists_executed = TRUE;
  if (!tdad_job_store (job, TDAD_ACTIVITY_RUN, NULL, error)
      || !workspace->form->open (workspace, &opening, &has_users_commits, error)
      || !workspace->form->install (workspace, options->cancel, &output, error)
      || (run = tdad_feature_runs_add_sealed (runs, workspace->home, workspace->project,
                                              workspace->feature, error))
             == NULL
      || !tdad_slot_run_tests (workspace->slot, workspace->project, runs, &measuring, error)
      || g_cancellable_set_error_if_cancelled (options->cancel, error)
      || !workspace->form->tidy (workspace, error))
    return FALSE;

  if (run->verdict->state == TDAD_STATE_ERROR) {
    tdad_job_report_reason (job, TDAD_OUTCOME_BROKE, g_strdup (run->verdict->code));
  } else if (run->verdict->state != TDAD_STATE_GREEN || run->seal == NULL) {
    tdad_job_finish (job, TDAD_ENDING_UNFINISHED,
                     tdad_reason_new (N_("only a green feature is refactored, and it is not green "
                                         "and sealed at your last commit: %s"),
                                      run->verdict->code));
  } else {
    tdad_job_set_result (job, g_steal_pointer (&run->result));
    tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_SEAL_FOUND, .seal = run->seal });
    /* An earlier run has already paid for this draft, so only the gate's test is left to do. */
    tdad_job_report (job, &(TdadOutcome){ .kind = job->refactor != NULL ? TDAD_OUTCOME_TESTS_PASSED
                                                                        : TDAD_OUTCOME_OPENED });
  }
  return TRUE;
}

void
tdad_phase_open_refactor (TdadJob *job, const TdadRunOptions *options)
{
  const char *home = job->workspace->home;
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadRefactor) waiting = tdad_store_read_proposal (home, job->workspace->key, &error);
  g_autofree char *drift = waiting != NULL ? tdad_refactor_dup_drift (waiting, home) : NULL;

  if (waiting != NULL && (drift == NULL || waiting->state == TDAD_REFACTOR_ACCEPTED)) {
    tdad_job_finish (job, TDAD_ENDING_PROPOSED,
                     tdad_reason_new (N_("from an earlier run: %s"), waiting->reason));
    return;
  }

  g_autoptr (TdadRefactor) draft
      = error == NULL ? tdad_store_read_draft (home, job->workspace->key, &error) : NULL;
  if (draft != NULL && !tdad_refactor_is_in_git (draft, home))
    tdad_refactor_close (draft, home, TDAD_REFACTOR_REPLACED, &error);
  else
    job->refactor = g_steal_pointer (&draft);
  if (error != NULL || !run_untouched (job, options, &error))
    tdad_job_fail (job, error);
}

/* The job has ended as refused, and its note says why. */
static gboolean
store_refusal (TdadJob *job, GError **error)
{
  TdadRefactor *refactor = job->refactor;

  refactor->obstacle = tdad_job_dup_note (job);
  if (refactor->id != 0)
    return tdad_refactor_close (refactor, job->workspace->home, TDAD_REFACTOR_REFUSED, error);
  refactor->state = TDAD_REFACTOR_REFUSED;
  return tdad_store_add_refactor (job->workspace->home, refactor, NULL, error);
}

/* Takes @obstacle. */
static gboolean
refuse (TdadJob *job, char *obstacle, GError **error)
{
  tdad_job_finish (job, TDAD_ENDING_REFUSED, obstacle);
  return store_refusal (job, error);
}

/* Points the refactor's branch at its head, and returns its diff. The diff covers the whole
 * repository, so that no part of the change is hidden. Returns NULL without an error if the
 * refactor is refused. */
static char *
publish (TdadJob *job, GError **error)
{
  g_autofree char *diff
      = tdad_diff_commit (job->workspace->repository->top, job->refactor->head, error);

  if (diff != NULL && strlen (diff) > MAX_DIFF_BYTES) {
    refuse (job, tdad_reason_new (N_("its diff is over 1 MB, which is too much to review")),
            error);
    return NULL;
  }

  g_autofree char *made = diff != NULL
                              ? tdad_git_run (job->workspace->home, error, "update-ref",
                                              job->refactor->branch, job->refactor->head, NULL)
                              : NULL;
  return made != NULL ? g_steal_pointer (&diff) : NULL;
}

static void
store_draft (TdadJob *job, GError **error)
{
  const TdadWorkspace *workspace = job->workspace;
  TdadRefactor *draft = job->refactor;
  g_autofree char *message = tdad_commit_message_for_refactor (job);
  g_autofree char *tree = g_strconcat (workspace->record->head, "^{tree}", NULL);

  draft->head = tdad_git_run (workspace->home, error, "commit-tree", "--no-gpg-sign", "-p",
                              workspace->record->base, "-m", message, tree, NULL);
  if (draft->head == NULL)
    return;
  draft->branch = tdad_dup_refactor_branch (workspace->feature, draft->head);

  g_autofree char *diff = publish (job, error);
  if (diff != NULL)
    tdad_store_add_refactor (workspace->home, draft, diff, error);
}

void
tdad_phase_keep_refactor (TdadJob *job, const TdadAnswer *answer)
{
  gboolean is_refused = job->state->session.ending == TDAD_ENDING_REFUSED;
  g_autoptr (GError) error = NULL;

  if (!is_refused && !job->state->tests.pass)
    return;
  job->refactor = g_new0 (TdadRefactor, 1);
  job->refactor->key = g_strdup (job->workspace->key);
  job->refactor->reason = tdad_text_to_line (
      answer->text[0] != '\0' ? answer->text : _("The agent gave no reason."), MAX_REASON_CHARS);
  if (is_refused)
    store_refusal (job, &error);
  else
    store_draft (job, &error);
  if (error != NULL)
    tdad_job_fail (job, error);
}

/* The user reviews the very commit that was tested, with whatever hooks made of it. */
static void
propose (TdadJob *job, const char *commit, GError **error)
{
  const char *home = job->workspace->home;
  TdadRefactor *refactor = job->refactor;
  g_autoptr (TdadRefactor) outdated = tdad_store_read_proposal (home, refactor->key, NULL);

  g_free (refactor->head);
  refactor->head = g_strdup (commit);

  g_autofree char *diff = publish (job, error);
  if (diff == NULL || !tdad_store_change_refactor (home, refactor, TDAD_REFACTOR_OPEN, diff, error))
    return;
  if (outdated != NULL && outdated->state == TDAD_REFACTOR_OPEN)
    tdad_refactor_close (outdated, home, TDAD_REFACTOR_REPLACED, NULL);
  tdad_job_finish (job, TDAD_ENDING_PROPOSED, g_strdup (refactor->reason));
}

static void
try_at_gate (TdadJob *job, const TdadRunOptions *options, GError **error)
{
  g_autofree char *message = tdad_commit_message_for_refactor (job);
  g_autoptr (TdadCandidate) candidate = tdad_candidate_new_refactor (
      job->workspace, job->refactor->head, message, job->state->tests.seal);

  candidate->is_only_tried = TRUE;
  tdad_gate_land (job->setting.gate, job->workspace, candidate, options);

  /* The tests could run before the refactor. If they cannot run twice in a row with it, the
   * refactor is the cause. */
  gboolean breaks_runs
      = candidate->end == TDAD_GATE_COULD_NOT_RUN && job->state->session.errors_in_a_row > 0;
  if (candidate->end == TDAD_GATE_PASSED && candidate->commit != NULL)
    propose (job, candidate->commit, error);
  else if (candidate->end == TDAD_GATE_PASSED)
    refuse (job, tdad_reason_new (N_("the branch has that change already")), error);
  else if (candidate->end == TDAD_GATE_OUTDATED || candidate->end == TDAD_GATE_FAILED
           || candidate->end == TDAD_GATE_FLAKY || breaks_runs)
    refuse (job, g_strdup (candidate->note), error);
  else if (candidate->end == TDAD_GATE_STOPPED)
    tdad_job_report (job, &(TdadOutcome){ .kind = TDAD_OUTCOME_STOPPED });
  else
    tdad_job_report_reason (
        job, candidate->end == TDAD_GATE_REFUSED ? TDAD_OUTCOME_BROKE : TDAD_OUTCOME_COULD_NOT_RUN,
        g_strdup (candidate->note));
}

void
tdad_phase_try_refactor (TdadJob *job, const TdadRunOptions *options)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *detail = tdad_reason_new (N_("checking refactor"));

  if (tdad_job_store (job, TDAD_ACTIVITY_REFACTOR, detail, &error))
    try_at_gate (job, options, &error);
  if (error != NULL)
    tdad_job_fail (job, error);
}
