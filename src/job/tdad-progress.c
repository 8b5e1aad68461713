#include "job/tdad-progress.h"

#define MAX_ERRORS_IN_A_ROW 2

gboolean
tdad_phase_is_step (TdadPhase phase)
{
  return phase < TDAD_N_AGENT_STEPS;
}

guint
tdad_progress_get_limit (const TdadProgress *self, TdadStep step)
{
  return step == TDAD_STEP_FIX ? self->max_fixes : self->max_fixes + 1;
}

static void
end (TdadProgress *self, TdadEnding ending)
{
  self->phase = TDAD_PHASE_ENDED;
  self->ending = ending;
}

static gboolean
is_all_skipped_from (const TdadProgress *self, TdadStep step)
{
  for (guint later = step; later < TDAD_N_STEPS; later++)
    if (!self->skip_step[later])
      return FALSE;
  return TRUE;
}

static void
begin_step (TdadProgress *self, TdadStep step)
{
  self->resume = (TdadPhase)step;
  if (step < TDAD_N_STEPS && self->skip_step[step]) {
    gboolean is_as_asked = !self->has_run && is_all_skipped_from (self, step);
    end (self, is_as_asked ? TDAD_ENDING_PREPARED : TDAD_ENDING_UNFINISHED);
  } else if (self->attempts[step] >= tdad_progress_get_limit (self, step)) {
    self->ran_out = TRUE;
    end (self, TDAD_ENDING_NEEDS_YOU);
  } else {
    self->attempts[step]++;
    self->is_attempt_open = TRUE;
    self->phase = (TdadPhase)step;
  }
}

void
tdad_progress_advance (TdadProgress *self, TdadEvent event)
{
  self->has_run |= self->phase == TDAD_PHASE_RUN;
  self->errors_in_a_row = event == TDAD_EVENT_COULD_NOT_RUN ? self->errors_in_a_row + 1 : 0;
  if (event != TDAD_EVENT_STOPPED && event != TDAD_EVENT_BROKEN && event != TDAD_EVENT_POSTPONED)
    self->is_attempt_open = FALSE;
  switch (event) {
  case TDAD_EVENT_CONFLICT:
    begin_step (self, TDAD_STEP_MERGE);
    break;
  case TDAD_EVENT_NO_SPEC:
    begin_step (self, TDAD_STEP_BDD);
    break;
  case TDAD_EVENT_NO_TESTS:
    begin_step (self, TDAD_STEP_TESTS);
    break;
  case TDAD_EVENT_RED:
    begin_step (self, TDAD_STEP_FIX);
    break;
  case TDAD_EVENT_READY_TO_RUN:
    self->phase = self->resume = TDAD_PHASE_RUN;
    break;
  case TDAD_EVENT_GREEN:
    self->phase = self->resume = TDAD_PHASE_LAND;
    break;
  case TDAD_EVENT_COULD_NOT_RUN:
    if (self->errors_in_a_row >= MAX_ERRORS_IN_A_ROW)
      end (self, TDAD_ENDING_ERROR);
    break;
  case TDAD_EVENT_POSTPONED:
    break;
  case TDAD_EVENT_LANDED:
    end (self, TDAD_ENDING_GREEN);
    break;
  case TDAD_EVENT_NEEDS_YOU:
    end (self, TDAD_ENDING_NEEDS_YOU);
    break;
  case TDAD_EVENT_BROKEN:
    end (self, TDAD_ENDING_ERROR);
    break;
  case TDAD_EVENT_STOPPED:
    end (self, TDAD_ENDING_UNFINISHED);
    break;
  case TDAD_EVENT_READY_TO_REFACTOR:
    begin_step (self, TDAD_STEP_REFACTOR);
    break;
  case TDAD_EVENT_PROPOSED:
    end (self, TDAD_ENDING_PROPOSED);
    break;
  case TDAD_EVENT_REFUSED:
    end (self, TDAD_ENDING_REFUSED);
    break;
  case TDAD_EVENT_UNCHANGED:
    end (self, TDAD_ENDING_UNCHANGED);
    break;
  case TDAD_EVENT_REFACTORED:
    end (self, TDAD_ENDING_REFACTORED);
    break;
  }
}

TdadEvent
tdad_progress_resume (TdadProgress *self, gboolean afresh)
{
  if (tdad_phase_is_step (self->resume) && self->is_attempt_open
      && self->attempts[self->resume] > 0)
    self->attempts[self->resume]--;
  self->is_attempt_open = FALSE;
  for (guint step = 0; afresh && step < TDAD_N_AGENT_STEPS; step++)
    self->attempts[step] = 0;

  switch (self->resume) {
  case TDAD_PHASE_SPEC:
    return TDAD_EVENT_NO_SPEC;
  case TDAD_PHASE_TESTS:
    return TDAD_EVENT_NO_TESTS;
  default:
    /* The files may have changed since, so they run before anything is fixed or landed. */
    return TDAD_EVENT_READY_TO_RUN;
  }
}
