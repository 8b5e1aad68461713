#include "job/steps/tdad-step-kind.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"

#include <glib/gi18n.h>

static char *
find_need (const TdadJobState *state, const TdadJobFacts *facts)
{
  g_autofree char *files = tdad_text_list_strings ((const char *const *)state->conflicts);

  return state->conflicts[0] != NULL
             ? tdad_reason_new (N_("it conflicts with what has landed meanwhile, in %s"), files)
             : NULL;
}

static TdadMove
finish (TdadJobState *state, const TdadJobFacts *facts, const TdadStepReport *report)
{
  if (report->unmerged != NULL)
    return (TdadMove){ TDAD_MOVE_STEP,
                       tdad_reason_new (N_("%s still has conflict markers"), report->unmerged),
                       .step = TDAD_STEP_MERGE };

  tdad_text_replace_strings (&state->conflicts, NULL);
  /* A later conflict is a new task, so it gets all its attempts. */
  state->attempts[TDAD_STEP_MERGE] = 0;
  return (TdadMove){ .kind = TDAD_MOVE_ON };
}

const TdadStepKind tdad_step_kind_merge = {
  .activity = TDAD_ACTIVITY_LANDING,
  .access = TDAD_MAY_CHANGE_APP,
  .extra_tries = 1,
  .is_urgent = TRUE,
  .merges = TRUE,
  .keeps_approval = TRUE,
  .doing = N_("resolving conflicts"),
  .find_need = find_need,
  .finish = finish,
};
