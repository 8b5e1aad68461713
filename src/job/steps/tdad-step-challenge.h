#pragma once
#include "job/steps/tdad-step-kind.h"

/* The rules of the Challenge step, which tdad-transition.c calls. They only change the job's state.
 *
 * Each fix that passes is followed by one round: a challenger adds tests, and TDAD tries them. A
 * round that catches a bug leads to another fix, so autopilot.maxFixes also limits the rounds. No
 * mistake of a challenger stops the job. */

/* Call these just before a fixer starts, or a test writer. */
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
