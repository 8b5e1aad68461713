#include "landing/tdad-candidate.h"

void
tdad_candidate_clear (TdadCandidate *self)
{
  g_clear_pointer (&self->note, g_free);
  g_clear_pointer (&self->commit, g_free);
  g_clear_pointer (&self->failure, tdad_result_free);
}

void
tdad_candidate_decide (TdadCandidate *self, TdadGateEnd end, char *note)
{
  g_free (self->note);
  self->end = end;
  self->note = note;
}

void
tdad_candidate_decide_by_error (TdadCandidate *self, TdadGateEnd end, const GError *error)
{
  tdad_candidate_decide (
      self, g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? TDAD_GATE_STOPPED : end,
      g_strdup (error->message));
}
