#include "landing/tdad-gate.h"

#include "base/tdad-reason.h"
#include "landing/tdad-checkout-landing.h"
#include "landing/tdad-merge-batch.h"
#include <glib/gi18n.h>

/* Someone who keeps committing would otherwise keep the gate busy for ever. */
#define MAX_TIP_MOVES 5

static void
try_alone (TdadGate *self, TdadCandidate *candidate, const TdadRunOptions *options)
{
  g_autoptr (GPtrArray) alone = g_ptr_array_new ();

  g_ptr_array_add (alone, candidate);
  for (guint tries = 0; candidate->end == TDAD_GATE_WAITING; tries++) {
    if (g_cancellable_is_cancelled (options->cancel))
      tdad_candidate_decide (candidate, TDAD_GATE_STOPPED, NULL);
    else if (tries == MAX_TIP_MOVES)
      tdad_candidate_decide (
          candidate, TDAD_GATE_REFUSED,
          tdad_reason_new (N_("the branch kept moving while it was being tested")));
    else
      tdad_merge_batch_try (self->clean, alone, options);
  }
}

static void
land_in_batches (TdadGate *self, TdadCandidate *candidate, const TdadRunOptions *options)
{
  if (!candidate->is_only_tried)
    g_async_queue_push (self->waiting, candidate);

  /* Whoever gets in first decides for all who are waiting by then. */
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->clean->lock);
  g_autoptr (GPtrArray) batch = g_ptr_array_new ();
  if (candidate->is_only_tried)
    try_alone (self, candidate, options);
  for (gpointer next; candidate->end == TDAD_GATE_WAITING
                      && (next = g_async_queue_try_pop (self->waiting)) != NULL;)
    g_ptr_array_add (batch, next);
  if (batch->len > 1)
    tdad_merge_batch_try (self->clean, batch, options);
  for (guint i = 0; i < batch->len; i++)
    try_alone (self, batch->pdata[i], options);
}

void
tdad_gate_land (TdadGate *self, TdadCandidate *candidate, const TdadRunOptions *options)
{
  if (self->clean != NULL)
    land_in_batches (self, candidate, options);
  else
    tdad_checkout_landing_try (candidate, options);
}

TdadGate *
tdad_gate_new (TdadRepository *repository)
{
  TdadGate *self = g_new0 (TdadGate, 1);

  self->clean = repository->in_place_reason == NULL ? tdad_clean_checkout_new (repository) : NULL;
  self->waiting = g_async_queue_new ();
  return self;
}

void
tdad_gate_free (TdadGate *self)
{
  g_clear_pointer (&self->clean, tdad_clean_checkout_free);
  g_async_queue_unref (self->waiting);
  g_free (self);
}
