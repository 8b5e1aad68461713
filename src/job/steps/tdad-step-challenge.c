#include "job/steps/tdad-step-challenge.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"

#include <glib/gi18n.h>

/* Takes @finding. */
static void
set_finding (TdadJobChallenge *self, char *finding)
{
  g_free (self->finding);
  self->finding = finding;
}

static void
make_due (TdadJobChallenge *self)
{
  self->stage = TDAD_CHALLENGE_STAGE_DUE;
  self->was_refused = FALSE;
}

/* If any round has caught a bug, the result is "caught", whatever the other rounds found. */
static void
set_passed (TdadJobState *state, gboolean has_passed)
{
  state->strength->challenge = state->challenge.n_caught > 0 ? TDAD_CHALLENGE_CAUGHT
                               : has_passed                  ? TDAD_CHALLENGE_PASSED
                                                             : TDAD_CHALLENGE_NONE;
}

/* A passed challenge applies only to the fix that was challenged, so a new fix is challenged
 * again. */
void
tdad_challenge_note_fix (TdadJobState *state)
{
  if (state->strength == NULL)
    state->strength = tdad_strength_new ();
  set_passed (state, FALSE);
  if (state->challenge.stage != TDAD_CHALLENGE_STAGE_FAILING)
    make_due (&state->challenge);
}

/* A test writer may drop the challenger's tests, or correct a wrong test, which then has caught
 * nothing. So the challenge is due again. */
void
tdad_challenge_note_writer (TdadJobState *state)
{
  if (state->challenge.stage == TDAD_CHALLENGE_STAGE_NONE)
    return;
  set_passed (state, FALSE);
  make_due (&state->challenge);
}

void
tdad_challenge_note_pass (TdadJobState *state)
{
  if (state->challenge.stage != TDAD_CHALLENGE_STAGE_FAILING)
    return;
  state->challenge.n_caught++;
  set_passed (state, FALSE);
  make_due (&state->challenge);
}

/* Without a change to the app there is nothing to challenge, and no test could fail without it. */
static gboolean
is_wanted (const TdadJobState *state, const TdadJobFacts *facts)
{
  return state->tests.pass && facts->has_scenarios && facts->has_changed_app
         && !facts->skips[TDAD_STEP_CHALLENGE] && !state->session.mends_flakiness;
}

gboolean
tdad_challenge_awaits_mutation (const TdadJobState *state, const TdadJobFacts *facts)
{
  return state->needs_mutation && state->strength != NULL && facts->mutates
         && facts->has_changed_app;
}

gboolean
tdad_challenge_awaits_trying (const TdadJobState *state, const TdadJobFacts *facts)
{
  return state->challenge.stage == TDAD_CHALLENGE_STAGE_WRITTEN && is_wanted (state, facts);
}

static char *
find_need (const TdadJobState *state, const TdadJobFacts *facts)
{
  return state->challenge.stage == TDAD_CHALLENGE_STAGE_DUE && is_wanted (state, facts)
                 && !tdad_challenge_awaits_mutation (state, facts)
             ? tdad_reason_new (N_("its tests pass, but the fixer has seen all of them"))
             : NULL;
}

/* Takes @why. */
static TdadMove
give_up (TdadJobChallenge *self, char *why)
{
  self->stage = TDAD_CHALLENGE_STAGE_VOID;
  set_finding (self, why);
  return (TdadMove){ .kind = TDAD_MOVE_ON };
}

/* Takes @why. */
static TdadMove
refuse (TdadJobChallenge *self, char *why)
{
  if (self->was_refused)
    return give_up (self, why);
  self->stage = TDAD_CHALLENGE_STAGE_DUE;
  self->was_refused = TRUE;
  return (TdadMove){ TDAD_MOVE_STEP, why, .step = TDAD_STEP_CHALLENGE };
}

static TdadMove
finish (TdadJobState *state, const TdadJobFacts *facts, const TdadStepReport *report)
{
  TdadJobChallenge *self = &state->challenge;

  /* A challenger that failed gets no second try, but the tests that it wrote are still judged. */
  self->was_refused |= report->kind != TDAD_ANSWER_DONE;
  if (report->changed != NULL) {
    self->stage = TDAD_CHALLENGE_STAGE_WRITTEN;
    return (TdadMove){ .kind = TDAD_MOVE_ON };
  }
  if (report->forbidden != NULL)
    return refuse (
        self,
        tdad_reason_new (
            N_("the challenger may only add tests, so its changes to these files were undone: %s"),
            report->forbidden));
  return give_up (self, report->kind == TDAD_ANSWER_DONE || report->text[0] == '\0'
                            ? tdad_reason_new (N_("the challenger added no test"))
                            : tdad_reason_new ("%s", report->text));
}

TdadMove
tdad_challenge_take_outcome (TdadJobState *state, const TdadOutcome *outcome)
{
  TdadJobChallenge *self = &state->challenge;

  if (outcome->kind == TDAD_OUTCOME_CHALLENGE_REFUSED)
    return refuse (self, g_strdup (outcome->reason));

  set_passed (state, outcome->kind == TDAD_OUTCOME_CHALLENGE_PASSED);
  state->needs_mutation = TRUE;
  tdad_text_replace_strings (&self->tests, outcome->list);
  if (outcome->kind == TDAD_OUTCOME_CHALLENGE_WITHDRAWN) {
    state->tests.pass = FALSE;
    return give_up (self, g_strdup (outcome->reason));
  }

  set_finding (self, g_strdup (outcome->text));
  if (outcome->kind == TDAD_OUTCOME_CHALLENGE_PASSED) {
    self->stage = TDAD_CHALLENGE_STAGE_PASSED;
    return (TdadMove){ .kind = TDAD_MOVE_ON };
  }
  self->stage = TDAD_CHALLENGE_STAGE_FAILING;
  state->session.has_failed = TRUE;
  state->session.idle_fixes = 0;
  return (TdadMove){ TDAD_MOVE_STEP, g_strdup (outcome->reason), .step = TDAD_STEP_FIX };
}

const TdadStepKind tdad_step_kind_challenge = {
  .activity = TDAD_ACTIVITY_CHALLENGE,
  .access = TDAD_MAY_ADD_TESTS,
  .is_optional = TRUE,
  .doing = N_("challenging the fix"),
  .find_need = find_need,
  .finish = finish,
};
