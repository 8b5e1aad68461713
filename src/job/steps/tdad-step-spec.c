#include "job/steps/tdad-step-kind.h"

#include "base/tdad-reason.h"

#include <glib/gi18n.h>

static char *
describe_lack (const TdadJobFacts *facts)
{
  if (!facts->has_spec)
    return tdad_reason_new (N_("%s is missing or still a skeleton"), facts->spec_path);
  if (facts->spec_problem != NULL)
    return tdad_reason_new ("%s: %s", facts->spec_path, facts->spec_problem);
  return facts->has_scenarios ? NULL
                              : tdad_reason_new (N_("%s has no scenario"), facts->spec_path);
}

/* No spec is written if the feature has tests already, or is a bug. If the user's own spec cannot
 * be parsed, the user has to fix it. */
static char *
find_need (const TdadJobState *state, const TdadJobFacts *facts)
{
  if (state->change.needs_spec && facts->has_spec)
    return tdad_reason_new (N_("a change is requested"));
  return !facts->has_tests && !facts->is_bug && facts->spec_problem == NULL ? describe_lack (facts)
                                                                            : NULL;
}

static TdadMove
finish (TdadJobState *state, const TdadJobFacts *facts, const TdadStepReport *report)
{
  char *lack = describe_lack (facts);

  if (lack == NULL && state->change.needs_spec)
    lack = tdad_reason_new (N_("a change is requested, but the spec is as it was"));
  if (lack != NULL)
    return (TdadMove){ TDAD_MOVE_STEP, lack, .step = TDAD_STEP_BDD };

  g_clear_pointer (&state->user_note, g_free);
  if (facts->reviews_spec)
    return (TdadMove){ TDAD_MOVE_ASK, tdad_reason_new (N_("its spec waits for your approval")),
                       .decision = TDAD_DECISION_SPEC };
  /* Tests that this job wrote were for the earlier spec, so they are written again. */
  return (TdadMove){ state->tests.were_written ? TDAD_MOVE_STEP : TDAD_MOVE_ON,
                     .step = TDAD_STEP_TESTS };
}

const TdadStepKind tdad_step_kind_spec = {
  .activity = TDAD_ACTIVITY_SPEC,
  .access = TDAD_MAY_CHANGE_SPEC,
  .extra_tries = 1,
  .doing = N_("writing spec"),
  .doing_again = N_("spec, try %u of %u"),
  .find_need = find_need,
  .finish = finish,
};
