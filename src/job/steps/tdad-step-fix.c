#include "job/steps/tdad-step-challenge.h"

#include <glib/gi18n.h>

static TdadMove
finish (TdadJobState *state, const TdadJobFacts *facts, const TdadStepReport *report)
{
  state->session.idle_fixes = report->changed == NULL ? state->session.idle_fixes + 1 : 0;
  return (TdadMove){ .kind = TDAD_MOVE_ON };
}

/* This step has no find_need, because no file shows that a fix is needed. A failed test run or
 * landing asks for it. */
const TdadStepKind tdad_step_kind_fix = {
  .activity = TDAD_ACTIVITY_FIX,
  .access = TDAD_MAY_CHANGE_APP,
  .doing_again = N_("fix %u of %u"),
  .begin = tdad_challenge_note_fix,
  .finish = finish,
};
