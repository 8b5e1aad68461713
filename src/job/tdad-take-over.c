#include "job/tdad-take-over.h"

#include "base/tdad-error.h"
#include "job/tdad-decide.h"
#include "job/tdad-former-pool.h"
#include "job/tdad-job-record.h"
#include "process/tdad-run-lock.h"
#include "project/tdad-step.h"
#include "proof/tdad-passing-run.h"
#include "proof/tdad-seal-book.h"
#include "proof/tdad-verdict.h"
#include "store/history/tdad-history.h"
#include "store/tdad-store-jobs.h"
#include "workspace/tdad-workspace-forms.h"
#include <glib/gi18n.h>

gboolean
tdad_take_over_is_possible (const TdadNodeStatus *feature)
{
  return feature->has_job && (feature->pull == NULL || feature->pull->state != TDAD_PULL_OPEN);
}

static gboolean
fail_without_job (const TdadNode *feature, GError **error)
{
  return tdad_fail_invalid (error, _("“%s” has no unfinished work from Auto-Pilot"), feature->key);
}

static gboolean
check_may_take_over (const TdadStatus *status, const TdadNode *feature, GError **error)
{
  const TdadNodeStatus *node = tdad_status_get (status, feature);

  if (!tdad_decide_check_is_user (error))
    return FALSE;
  if (!node->has_job)
    return fail_without_job (feature, error);
  if (!tdad_take_over_is_possible (node))
    return tdad_fail_invalid (
        error, _("the work on “%s” is in pull request #%u; check out its branch %s"), feature->key,
        node->pull->number, node->pull->branch);
  /* A running Auto-Pilot would build the feature again, and the user's files would be in the way of
   * its landings. */
  return !status->autopilot_is_running
         || tdad_fail_cannot_run (error, "%s",
                                  _("Auto-Pilot is running; stop it before you take work over"));
}

/* Enters the job's seal in the seal book, but only if the checkout's proof file is that seal. The
 * user may have accepted another seal since. */
static gboolean
enter_seal (const char *root, const TdadNode *feature, const TdadSeal *seal, GError **error)
{
  g_autoptr (TdadSeal) proof = tdad_proof_read (root, feature, NULL);

  return seal == NULL || proof == NULL || !tdad_seal_equal (proof, seal)
         || tdad_seal_book_enter (root, root, feature->key, seal, error);
}

/* The stored failure is from before the fix. The feature is green only once it passes here. */
static gboolean
forget_old_failure (const char *root, const char *key, GError **error)
{
  g_autoptr (TdadRecord) record = tdad_store_read_record (root, key, error);
  g_autoptr (TdadPassingRun) run = record != NULL && record->job_id != NULL
                                       ? tdad_passing_run_load (root, record->job_id)
                                       : NULL;
  g_autoptr (TdadVerdict) verdict = tdad_verdict_new (TDAD_STATE_PENDING, NULL);

  if (record == NULL || record->state != TDAD_STATE_RED)
    return record != NULL;
  if (run != NULL)
    return tdad_store_write_runs (root, &(TdadStoredRun){ key, verdict, run->result, NULL, FALSE },
                                  1, error);
  return record->decision != TDAD_DECISION_DIFF
         || tdad_store_write_state (root, key, TDAD_STATE_PENDING, NULL, error);
}

/* Every step can be repeated, and the job ends last. So after a kill, the user just asks again. */
static TdadTakenOver *
take_over (TdadProject *project, const TdadNode *feature, GError **error)
{
  const char *root = project->root;
  g_autoptr (JsonObject) job = tdad_store_read_job (root, feature->key, error);
  g_autoptr (TdadJobState) state = job != NULL ? tdad_job_record_read (job, error) : NULL;
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autofree char *branch = NULL;

  if (job == NULL && (error == NULL || *error == NULL))
    fail_without_job (feature, error);
  if (state == NULL)
    return NULL;
  if (!tdad_former_pool_recover (project, error)
      || !tdad_workspace_bring_home (project, feature, &branch, warnings, error)
      || !enter_seal (root, feature, state->tests.seal, error)
      || !forget_old_failure (root, feature->key, error)
      || !tdad_store_write_job (root, feature->key, &(TdadStoredJob){ 0 }, error))
    return NULL;
  tdad_history_add_decision (root, feature->key, "take-over", TDAD_REPLY_APPROVE, NULL);

  TdadTakenOver *self = g_new0 (TdadTakenOver, 1);
  self->branch = g_steal_pointer (&branch);
  self->warnings = g_strdupv ((GStrv)warnings->pdata);
  return self;
}

void
tdad_taken_over_free (TdadTakenOver *self)
{
  g_free (self->branch);
  g_strfreev (self->warnings);
  g_free (self);
}

TdadTakenOver *
tdad_take_over (const char *root, const char *target, GError **error)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  const TdadNode *feature = tdad_project_find_feature (status->project, target, error);
  TdadLock *lock = feature != NULL && check_may_take_over (status, feature, error)
                       ? tdad_run_lock_take (status->project->root, error)
                       : NULL;

  if (lock == NULL)
    return NULL;

  TdadTakenOver *outcome = take_over (status->project, feature, error);
  tdad_run_lock_release (lock);
  return outcome;
}
