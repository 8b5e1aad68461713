#include "job/phases/tdad-phase-land.h"

#include "base/tdad-reason.h"
#include "job/tdad-commit-message.h"
#include "job/tdad-sealing.h"
#include "project/tdad-checks.h"
#include "stack/tdad-file-role.h"
#include "store/tdad-store.h"
#include "workspace/tdad-rescue.h"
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

static void
finish (TdadJob *job, const TdadCandidate *candidate)
{
  const TdadWorkspace *workspace = job->workspace;
  g_autoptr (TdadRecord) stored = tdad_store_read_record (workspace->home, workspace->key, NULL);

  if (stored != NULL && !stored->seen_red)
    tdad_job_report_reason (job, TDAD_OUTCOME_REMARK, tdad_reason_new (N_("never seen red")));

  g_autofree char *remarks = tdad_job_state_dup_remarks (job->state);
  char *note = tdad_reason_join (g_strdup (candidate->note),
                                 describe_commit (workspace->repository, candidate->commit));

  note = tdad_reason_join (note, g_strdup (remarks));
  note = tdad_reason_join (note, tdad_rescue_describe_uncommitted (workspace, remarks));
  if (!workspace->form->is_shared
      && tdad_change_set_has_any (workspace->record->files, tdad_path_lists_packages))
    note = tdad_reason_join (
        note, tdad_reason_new (N_("its dependencies changed, so your checkout needs an install")));
  if (candidate->commit != NULL || !workspace->repository->has_git)
    tdad_store_write_landing (workspace->home, workspace->key, candidate->commit, remarks,
                              tdad_job_state_get_agent_notes (job->state), NULL);
  tdad_job_finish (job, TDAD_ENDING_GREEN, note);
}

/* The fixer must be able to see the failure, so its workspace becomes what the gate had. */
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
  g_autoptr (TdadVerdict) verdict = tdad_verdict_new (TDAD_STATE_RED, reason);

  tdad_job_set_result (job, g_steal_pointer (&candidate->failure));
  if (!tdad_store_write_runs (workspace->home,
                              &(TdadStoredRun){ workspace->key, verdict, job->result, NULL,
                                                state->tests.seal->seen_red },
                              1, error))
    return FALSE;

  /* The gate has only the commit, so these files may be what its tests lacked. */
  reason = tdad_job_mention_ignored_work (job, reason);
  tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_SENT_BACK, .reason = reason,
                                        .has_untidy_tests = candidate->has_untidy_tests });
  return TRUE;
}

static void
ask_for_review (TdadJob *job)
{
  const TdadWorkspace *workspace = job->workspace;
  g_autoptr (TdadRecord) stored = tdad_store_read_record (workspace->home, workspace->key, NULL);
  g_autofree char *reason
      = tdad_reason_new (N_("not green until the change that makes its tests pass has landed"));

  if (stored != NULL && !stored->is_proven)
    tdad_store_write_state (workspace->home, workspace->key, TDAD_STATE_RED, reason, NULL);
  tdad_job_report (job, &(TdadOutcome){ .kind = TDAD_OUTCOME_REVIEWABLE });
}

static gboolean
pass_gate (TdadJob *job, gboolean awaits_review, const TdadRunOptions *options, GError **error)
{
  g_autofree char *message = tdad_commit_message_for_feature (job);
  g_auto (TdadCandidate) candidate = { .workspace = job->workspace,
                                       .message = message,
                                       .seal = job->state->tests.seal,
                                       .is_only_tried = awaits_review };

  tdad_gate_land (job->setting.gate, &candidate, options);
  switch (candidate.end) {
  case TDAD_GATE_LANDED:
    finish (job, &candidate);
    break;
  case TDAD_GATE_PASSED:
    ask_for_review (job);
    break;
  case TDAD_GATE_OUTDATED:
  case TDAD_GATE_FAILED:
    return take_back (job, &candidate, error);
  case TDAD_GATE_COULD_NOT_RUN:
    tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_COULD_NOT_RUN, .reason = candidate.note });
    break;
  case TDAD_GATE_REFUSED:
    tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_NOT_COMMITTED, .reason = candidate.note });
    break;
  default:
    tdad_job_report (job, &(TdadOutcome){ .kind = TDAD_OUTCOME_STOPPED });
  }
  return TRUE;
}

void
tdad_phase_land (TdadJob *job, const TdadRunOptions *options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) checks = tdad_checks_list (job->workspace->project);
  gboolean awaits_review = tdad_job_wants_review (job, "diff") && !job->state->is_approved
                           && !tdad_change_set_is_empty (job->workspace->record->files);

  /* Nobody should review a change that the project's checks would send back. */
  if (awaits_review && checks->len == 0)
    ask_for_review (job);
  else if (!tdad_job_store (job, TDAD_ACTIVITY_LANDING, NULL, &error)
           || !pass_gate (job, awaits_review, options, &error))
    tdad_job_fail (job, error);
}
