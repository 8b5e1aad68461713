#include "landing/tdad-gate.h"

#include "base/tdad-reason.h"
#include "landing/tdad-checkout-landing.h"
#include "landing/tdad-merge-batch.h"
#include <glib/gi18n.h>

/* Decides the end of at least one of @refactors, unless the branch moves meanwhile. */
static gboolean
try_together (TdadGate *self, GPtrArray *refactors, const TdadRunOptions *options, GError **error)
{
  TdadRepository *repository = self->clean->repository;
  g_autofree char *tip = !g_cancellable_set_error_if_cancelled (options->cancel, error)
                                 && tdad_repository_commit_plan (repository, options->cancel, error)
                             ? tdad_repository_dup_tip (repository, error)
                             : NULL;

  if (tip == NULL)
    return FALSE;

  g_autoptr (TdadMergeBatch) batch = tdad_merge_batch_new (self->clean, tip, options);
  TdadCandidate *first = NULL;
  for (guint i = 0; i < refactors->len; i++) {
    TdadCandidate *refactor = refactors->pdata[i];

    if (!tdad_merge_batch_commit (batch, refactor, error))
      return FALSE;
    /* The refactor that it conflicts with may still be refused, so this one stays undecided. */
    if (first != NULL && refactor->end == TDAD_GATE_OUTDATED)
      tdad_candidate_decide (refactor, TDAD_GATE_WAITING, NULL);
    else if (first == NULL && refactor->end == TDAD_GATE_WAITING)
      first = refactor;
  }
  if (first == NULL)
    return TRUE;
  if (!tdad_merge_batch_test_all (batch, NULL, error))
    return FALSE;
  if (tdad_merge_batch_get_judgement (batch)->culprit != NULL)
    return TRUE;
  if (first->is_only_tried)
    tdad_candidate_decide (first, TDAD_GATE_PASSED, NULL);
  return first->is_only_tried || !tdad_merge_batch_move_branch (batch)
         || tdad_merge_batch_record (batch, error);
}

/* Returns whether there were any. */
static gboolean
drop_decided (GPtrArray *candidates)
{
  guint count = candidates->len;

  for (guint i = count; i-- > 0;)
    if (((TdadCandidate *)candidates->pdata[i])->end != TDAD_GATE_WAITING)
      g_ptr_array_remove_index (candidates, i);
  return candidates->len < count;
}

static void
land_refactor (TdadGate *self, TdadCandidate *candidate, const TdadRunOptions *options)
{
  if (!candidate->is_only_tried)
    g_async_queue_push (self->refactors, candidate);

  /* The thread that gets the lock first tests all refactors that are waiting by then, in one full
   * run. */
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->clean->lock);
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();
  if (candidate->is_only_tried)
    g_ptr_array_add (waiting, candidate);
  for (gpointer next; !candidate->is_only_tried && candidate->end == TDAD_GATE_WAITING
                      && (next = g_async_queue_try_pop (self->refactors)) != NULL;)
    g_ptr_array_add (waiting, next);

  for (guint moves = 0; waiting->len > 0; moves = drop_decided (waiting) ? 0 : moves + 1) {
    g_autoptr (GError) error = NULL;

    if (moves == TDAD_MAX_TIP_MOVES)
      tdad_candidate_decide (
          waiting->pdata[0], TDAD_GATE_REFUSED,
          tdad_reason_new (N_("the branch kept moving while it was being tested")));
    else if (!try_together (self, waiting, options, &error))
      tdad_candidate_decide_by_error (waiting->pdata[0], TDAD_GATE_COULD_NOT_RUN, error);
  }
}

void
tdad_gate_land (TdadGate *self, const TdadWorkspace *workspace, TdadCandidate *candidate,
                const TdadRunOptions *options)
{
  if (self->clean == NULL)
    tdad_checkout_landing_try (workspace, candidate, options);
  else if (candidate->is_refactor)
    land_refactor (self, candidate, options);
  else if (self->pull_requests != NULL)
    tdad_pull_requests_offer (self->pull_requests, candidate, options);
  else
    tdad_staging_offer (self->staging, candidate, options);
}

TdadGate *
tdad_gate_new (TdadRepository *repository)
{
  TdadGate *self = g_new0 (TdadGate, 1);

  if (repository->in_place_reason == NULL)
    self->clean = tdad_clean_checkout_new (repository);
  if (self->clean != NULL && repository->remote == NULL)
    self->staging = tdad_staging_new (self->clean);
  self->refactors = g_async_queue_new ();
  return self;
}

gboolean
tdad_gate_open (TdadGate *self, const TdadProject *project, GCancellable *cancel,
                GPtrArray *notices, GError **error)
{
  return self->clean == NULL || self->staging != NULL
         || (self->pull_requests
             = tdad_pull_requests_new (self->clean, project, cancel, notices, error))
                != NULL;
}

void
tdad_gate_free (TdadGate *self)
{
  g_clear_pointer (&self->pull_requests, tdad_pull_requests_free);
  g_clear_pointer (&self->staging, tdad_staging_free);
  g_clear_pointer (&self->clean, tdad_clean_checkout_free);
  g_async_queue_unref (self->refactors);
  g_free (self);
}
