#pragma once
#include "setup/tdad-kickoff-survey.h"
#include "setup/tdad-kickoff.h"

typedef enum {
  TDAD_NEXT_NOTHING, /* the step's files are awaited */
  TDAD_NEXT_STEP,
  TDAD_NEXT_DETECT,
  TDAD_NEXT_MEND,
  TDAD_NEXT_FINISH,
} TdadNext;

/* How far a step of the guide has come, in words, and what to do about it. */
typedef struct {
  char *title;
  char *detail;
  TdadNext next;
  gboolean is_faulty;
} TdadStepOutcome;

TdadStepOutcome tdad_step_outcome_make (const TdadKickoffSurvey *survey, TdadKickoffStep step);
void tdad_step_outcome_clear (TdadStepOutcome *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TdadStepOutcome, tdad_step_outcome_clear)

/* Of the three steps from an idea, the first whose files are not there. */
TdadKickoffStep tdad_step_outcome_find_open_step (const TdadKickoffSurvey *survey);
