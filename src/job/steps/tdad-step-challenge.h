#pragma once
#include "job/steps/tdad-step-kind.h"

/* The challenge's part of a job's transitions. Each fix that passes is followed by one round: an
 * agent adds tests, which are then tried. A round that catches a fault leads to another fix, so
 * autopilot.maxFixes bounds the rounds too. Nothing that a challenger gets wrong stops the job. */

/* Just before the agent of a fix starts, or a test writer. */
void tdad_challenge_note_fix (TdadJobState *state);
void tdad_challenge_note_writer (TdadJobState *state);

/* All of the job's tests have passed. */
void tdad_challenge_note_pass (TdadJobState *state);

/* For each TDAD_OUTCOME_CHALLENGE_…, once the job has taken its seal. */
TdadMove tdad_challenge_take_outcome (TdadJobState *state, const TdadOutcome *outcome);

/* Whether mutants are to be tried first. Their survivors go to the challenger. */
gboolean tdad_challenge_awaits_mutation (const TdadJobState *state, const TdadJobFacts *facts);

/* Whether new tests wait to be tried. */
gboolean tdad_challenge_awaits_trying (const TdadJobState *state, const TdadJobFacts *facts);
