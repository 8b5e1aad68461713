/* Which candidates are tried together, and how often. */

#include "landing/tdad-gate-private.h"

#include <glib/gi18n.h>

/* Someone who keeps committing would otherwise keep the gate busy for ever. */
#define MAX_TIP_MOVES 5

static void
clear_trial (TdadTrial *self)
{
  g_ptr_array_unref (self->members);
  g_ptr_array_unref (self->runs);
  g_free (self->tip);
  g_free (self->head);
  g_clear_pointer (&self->project, tdad_project_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TdadTrial, clear_trial)

void
tdad_candidate_clear (TdadCandidate *self)
{
  g_clear_pointer (&self->note, g_free);
  g_clear_pointer (&self->commit, g_free);
  g_clear_pointer (&self->failure, tdad_result_free);
}

void
tdad_candidate_decide (TdadCandidate *candidate, TdadGateEnd end, const char *note)
{
  candidate->end = end;
  candidate->note = g_strdup (note);
}

void
tdad_candidate_decide_by_error (TdadCandidate *candidate, TdadGateEnd end, const GError *error)
{
  tdad_candidate_decide (
      candidate,
      g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? TDAD_GATE_STOPPED : end,
      error->message);
}

static void
try_together (TdadGate *self, GPtrArray *candidates, const TdadRunOptions *options)
{
  g_auto (TdadTrial) trial = { .gate = self,
                               .options = options,
                               .members = g_ptr_array_new (),
                               .runs = tdad_feature_runs_new () };
  g_autoptr (GError) error = NULL;
  gboolean is_assembled = tdad_trial_assemble (&trial, candidates, &error) && trial.project != NULL;
  g_autofree char *broken_seal = is_assembled ? tdad_trial_find_broken_seal (&trial, &error) : NULL;

  if (broken_seal != NULL && trial.members->len == 1) {
    TdadCandidate *alone = trial.members->pdata[0];
    tdad_candidate_decide (alone,
                           alone->is_refactor || g_str_equal (alone->base, trial.tip)
                               ? TDAD_GATE_REFUSED
                               : TDAD_GATE_OUTDATED,
                           broken_seal);
  } else if (is_assembled && error == NULL && broken_seal == NULL) {
    tdad_trial_judge (&trial, &error);
  }
  if (error != NULL && candidates->len == 1
      && ((TdadCandidate *)candidates->pdata[0])->end == TDAD_GATE_WAITING)
    tdad_candidate_decide_by_error (candidates->pdata[0], TDAD_GATE_COULD_NOT_RUN, error);
}

static void
try_alone (TdadGate *self, TdadCandidate *candidate, const TdadRunOptions *options)
{
  g_autoptr (GPtrArray) alone = g_ptr_array_new ();

  g_ptr_array_add (alone, candidate);
  for (guint tries = 0; candidate->end == TDAD_GATE_WAITING; tries++) {
    if (g_cancellable_is_cancelled (options->cancel))
      tdad_candidate_decide (candidate, TDAD_GATE_STOPPED, _("stopped"));
    else if (tries == MAX_TIP_MOVES)
      tdad_candidate_decide (candidate, TDAD_GATE_REFUSED,
                             _("the branch kept moving while it was being tested"));
    else
      try_together (self, alone, options);
  }
}

void
tdad_gate_land (TdadGate *self, TdadCandidate *candidate, const TdadRunOptions *options)
{
  if (!candidate->is_only_tried)
    g_async_queue_push (self->waiting, candidate);

  /* Whoever gets in first decides for all who are waiting by then. */
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (GPtrArray) batch = g_ptr_array_new ();
  if (candidate->is_only_tried)
    try_alone (self, candidate, options);
  for (gpointer next; candidate->end == TDAD_GATE_WAITING
                      && (next = g_async_queue_try_pop (self->waiting)) != NULL;)
    g_ptr_array_add (batch, next);
  if (batch->len > 1)
    try_together (self, batch, options);
  for (guint i = 0; i < batch->len; i++)
    try_alone (self, batch->pdata[i], options);
}

TdadGate *
tdad_gate_new (TdadRepository *repository)
{
  TdadGate *self = g_new0 (TdadGate, 1);

  self->repository = repository;
  self->waiting = g_async_queue_new ();
  self->slot = tdad_slot_new (repository, TDAD_GATE_SLOT);
  g_mutex_init (&self->lock);
  return self;
}

void
tdad_gate_free (TdadGate *self)
{
  tdad_slot_remove (self->slot);
  tdad_slot_free (self->slot);
  g_free (self->last_landed);
  g_free (self->checked_commit);
  g_clear_pointer (&self->check_results, g_ptr_array_unref);
  g_async_queue_unref (self->waiting);
  g_mutex_clear (&self->lock);
  g_free (self);
}
