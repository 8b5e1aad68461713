#include "job/phases/tdad-phase-open.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "graph/tdad-order.h"
#include "job/phases/tdad-phase-land.h"
#include "job/tdad-dispute.h"
#include "job/tdad-sealing.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-runner-change.h"
#include "proof/tdad-seal-book.h"
#include "store/tdad-store-changes.h"
#include "store/tdad-store.h"
#include "workspace/checkout/tdad-contested.h"
#include <glib/gi18n.h>

/* Each function that can end this phase returns whether the phase continues. */

static gboolean
settle_contested (TdadJob *job, const TdadRecord *stored, GError **error)
{
  TdadWorkspace *workspace = job->workspace;
  g_autofree char *question = tdad_contested_dup_question (workspace);

  if (question == NULL)
    return TRUE;
  if (stored->decision != TDAD_DECISION_PROTECTED || stored->reply == TDAD_REPLY_NONE) {
    tdad_job_report_reason (job, TDAD_OUTCOME_CONTESTED, g_steal_pointer (&question));
    return FALSE;
  }
  return (stored->reply == TDAD_REPLY_APPROVE ? tdad_contested_accept (workspace, error)
                                              : tdad_contested_restore (workspace, error))
         && tdad_workspace_record_update (workspace->record, workspace->home, workspace->key,
                                          error);
}

/* A full run may have removed a prerequisite from the staged commits since this job was started. */
static gboolean
has_prerequisites (TdadJob *job)
{
  TdadStaging *staging = job->setting.gate->staging;
  g_autoptr (GPtrArray) needed = tdad_node_list_needed (job->workspace->feature);
  g_autoptr (GPtrArray) keys = tdad_nodes_list_keys (needed);

  if (staging == NULL || keys->len == 0
      || !tdad_staging_misses_any (staging, (const char *const *)keys->pdata))
    return TRUE;
  tdad_job_finish (job, TDAD_ENDING_HELD,
                   tdad_reason_new (N_("a prerequisite is no longer staged")));
  return FALSE;
}

static gboolean
open_workspace (TdadJob *job, const TdadRunOptions *options, GError **error)
{
  TdadWorkspace *workspace = job->workspace;
  const TdadJobState *state = job->state;
  TdadOpening opening = { .is_new = state->resume == TDAD_PHASE_OPEN,
                          .hides_fixes = state->tests.need_vetting,
                          .options = options };
  gboolean has_users_commits = FALSE;

  if (!workspace->form->open (workspace, &opening, &has_users_commits, error)
      || !has_prerequisites (job))
    return FALSE;

  g_autoptr (GPtrArray) broken
      = has_users_commits && state->tests.seal != NULL
            ? tdad_seal_list_broken (state->tests.seal, workspace->project, workspace->feature)
            : NULL;
  if (broken != NULL && broken->len > 0)
    tdad_job_report (job, &(TdadOutcome){ .kind = TDAD_OUTCOME_TESTS_EDITED });
  return state->conflicts[0] != NULL || tdad_sealing_catch_up (job, error);
}

static GPtrArray *
list_reconfigured (const char *home, const TdadProject *project, const TdadSeal *seal)
{
  g_autoptr (TdadRunnerChange) runner = tdad_runner_change_new (home, project);

  return tdad_runner_change_list (runner, seal);
}

/* Adds to @broken the files in which the job's runner configuration differs from @seal. The user's
 * answer applies to their checkout. If nothing differs there, only a commit helps. */
static gboolean
check_runner (TdadJob *job, const TdadSeal *seal, GPtrArray *broken)
{
  const char *home = job->workspace->home;
  g_autoptr (GPtrArray) in_job = list_reconfigured (home, job->workspace->project, seal);

  if (in_job->len == 0)
    return TRUE;

  g_autoptr (TdadProject) checkout = tdad_project_load (home);
  g_autoptr (GPtrArray) in_checkout = list_reconfigured (home, checkout, seal);
  g_autofree char *list = tdad_text_list (in_job);
  if (in_checkout->len > 0) {
    g_ptr_array_extend_and_steal (broken, g_steal_pointer (&in_job));
    return TRUE;
  }
  tdad_job_finish (
      job, TDAD_ENDING_UNFINISHED,
      tdad_reason_new (N_("its tests were sealed with your uncommitted changes to %s; "
                          "commit those, then run Auto-Pilot again"),
                       list));
  return FALSE;
}

/* Adopts a seal that the user made by hand. If only the spec differs from that seal, new tests are
 * written. If other files differ, the user is asked. */
static gboolean
take_users_seal (TdadJob *job, gboolean checks_runner, GError **error)
{
  const TdadWorkspace *workspace = job->workspace;
  g_autoptr (TdadSeal) seal
      = tdad_seal_book_find (workspace->home, workspace->project, workspace->feature, error);

  if (seal == NULL)
    return *error == NULL;

  g_autoptr (GPtrArray) broken
      = tdad_seal_list_broken (seal, workspace->project, workspace->feature);
  g_autofree char *spec
      = tdad_feature_find_file (workspace->project, workspace->feature, TDAD_FILE_SPEC);

  if (checks_runner && !check_runner (job, seal, broken))
    return FALSE;

  g_autofree char *list = tdad_text_list (broken);
  if (broken->len > 1 || (broken->len == 1 && !g_str_equal (broken->pdata[0], spec))) {
    tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_SEAL_BROKEN, .text = list });
    return FALSE;
  }
  tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_SEAL_FOUND, .seal = seal });
  if (broken->len > 0)
    tdad_job_report (job, &(TdadOutcome){ .kind = TDAD_OUTCOME_SPEC_CHANGED });
  return broken->len == 0;
}

/* TDAD may have been killed after it sealed a challenger's tests, but before it stored that.
 * Recovery has shelved those tests again, so the earlier seal is written back. */
static gboolean
restore_seal (TdadJob *job, GError **error)
{
  TdadWorkspace *workspace = job->workspace;
  const TdadSeal *seal = job->state->tests.seal;

  if (job->state->challenge.stage != TDAD_CHALLENGE_STAGE_WRITTEN)
    return TRUE;

  g_autoptr (GPtrArray) broken
      = tdad_seal_list_broken (seal, workspace->project, workspace->feature);
  return broken->len > 0 || tdad_sealing_write_proof (workspace, workspace->feature, seal, error);
}

static void
open_job (TdadJob *job, const TdadRecord *stored, const TdadRunOptions *options, GError **error)
{
  const TdadWorkspace *workspace = job->workspace;
  const TdadJobState *state = job->state;
  gboolean is_new = state->resume == TDAD_PHASE_OPEN;

  if (workspace->record->obstacle != NULL) {
    tdad_job_report_reason (job, TDAD_OUTCOME_OBSTRUCTED,
                            g_steal_pointer (&workspace->record->obstacle));
    return;
  }
  if (!settle_contested (job, stored, error) || !open_workspace (job, options, error))
    return;
  if (!is_new && stored->decision == TDAD_DECISION_DIFF && stored->reply == TDAD_REPLY_REJECT)
    tdad_job_set_problem (job, _("the tests pass, but the user has rejected the change"), NULL);
  else if (is_new && stored->decision == TDAD_DECISION_FLAKY)
    tdad_job_set_problem (job, _("the tests pass only some of the time"), NULL);
  else if (!is_new)
    tdad_job_set_result (job, tdad_store_read_result (workspace->home, workspace->key, NULL));

  /* In their own checkout, the user may have changed or accepted tests since the job was left. */
  gboolean may_be_resealed = workspace->form->is_shared && state->tests.seal != NULL
                             && !state->tests.need_vetting
                             && stored->decision != TDAD_DECISION_DISPUTE;
  if (may_be_resealed && !restore_seal (job, error))
    return;
  if (stored->change != NULL)
    tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_CHANGE_ASKED, .text = stored->change });
  if ((is_new || may_be_resealed)
      && !take_users_seal (job, is_new && tdad_runner_change_concerns (stored), error))
    return;

  g_auto (GStrv) disputed
      = state->dispute.text != NULL
            ? tdad_dispute_list_named (state->dispute.text, workspace->project, workspace->feature)
            : NULL;
  tdad_job_report (job, &(TdadOutcome){ TDAD_OUTCOME_OPENED, .decision = stored->decision,
                                        .reply = stored->reply, .text = stored->reply_note,
                                        .list = (const char *const *)disputed });
  if (job->returned != NULL)
    tdad_phase_take_returned (job, job->returned, error);
}

void
tdad_phase_open (TdadJob *job, const TdadRunOptions *options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadRecord) stored
      = tdad_store_read_record (job->workspace->home, job->workspace->key, &error);

  if (stored != NULL && tdad_job_load (job, &error))
    open_job (job, stored, options, &error);
  /* The change request is deleted only once the stored job contains it, so that a kill cannot lose
   * it. */
  if (stored != NULL && job->state->session.has_new_change && job->state->session.is_worth_storing
      && error == NULL && tdad_job_store (job, TDAD_ACTIVITY_QUEUED, NULL, &error))
    tdad_store_drop_change (job->workspace->home, job->workspace->key, stored->change, &error);
  if (error != NULL)
    tdad_job_fail (job, error);
}
