#include "job/steps/tdad-step-challenge.h"

#include "base/tdad-reason.h"

#include <glib/gi18n.h>

static char *
find_need (const TdadJobState *state, const TdadJobFacts *facts)
{
  if (!facts->has_tests)
    return tdad_reason_new (N_("%s is missing or still a skeleton"), facts->test_path);
  if (state->change.needs_tests)
    return tdad_reason_new (N_("a change is requested"));
  if (state->tests.lost_a_helper)
    return tdad_reason_new (
        N_("another feature has landed its own version of a shared helper, which replaced this "
           "feature's version; add what these tests still need to the end of that helper"));
  return NULL;
}

static void
begin (TdadJobState *state)
{
  state->tests.were_written = TRUE;
  state->tests.need_vetting = TRUE;
  state->tests.lost_a_helper = FALSE;
  tdad_challenge_note_writer (state);
  state->change.needs_spec = state->change.needs_tests = FALSE;
}

const TdadStepKind tdad_step_kind_tests = {
  .activity = TDAD_ACTIVITY_TESTS,
  .access = TDAD_MAY_CHANGE_TESTS,
  .extra_tries = 1,
  .doing = N_("writing tests"),
  .doing_again = N_("tests, try %u of %u"),
  .find_need = find_need,
  .begin = begin,
};
