#include "job/steps/tdad-step-kind.h"

#include "base/tdad-reason.h"

#include <glib/gi18n.h>

static char *
find_need (const TdadJobState *state, const TdadJobFacts *facts)
{
  return !state->tests.pass ? g_strdup ("") : NULL;
}

static TdadMove
finish (TdadJobState *state, const TdadJobFacts *facts, const TdadStepReport *report)
{
  /* An unfinished refactor may pass every test, so it is dropped without being tested. */
  if (report->kind != TDAD_ANSWER_DONE)
    return (TdadMove){ TDAD_MOVE_END, g_strdup (report->text), .ending = TDAD_ENDING_ERROR };
  if (report->saved_nothing)
    return (TdadMove){ TDAD_MOVE_END,
                       report->text[0] != '\0' ? g_strdup (report->text)
                                               : tdad_reason_new (N_("The agent gave no reason.")),
                       .ending = TDAD_ENDING_UNCHANGED };

  /* The job skips its own test run, because the gate runs these tests with all the others. */
  state->tests.pass = TRUE;
  return (TdadMove){ .kind = TDAD_MOVE_ON };
}

const TdadStepKind tdad_step_kind_refactor = {
  .activity = TDAD_ACTIVITY_REFACTOR,
  .access = TDAD_MAY_CHANGE_APP_ONLY,
  .extra_tries = 1,
  .doing = N_("refactoring"),
  .find_need = find_need,
  .finish = finish,
};
