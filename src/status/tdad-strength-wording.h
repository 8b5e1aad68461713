#pragma once
#include "proof/mutation/tdad-strength.h"
#include "store/tdad-state.h"

/* A feature's strength in plain words, in the user's language, for every front end. */

/* Begins each line that tdad_strength_mark_diff() adds. No line of a diff does. */
#define TDAD_DIFF_MARK "! "

/* Not for a feature that is still on its way to its first green. */
gboolean tdad_strength_is_worth_showing (const TdadStrength *self, TdadState state);

/* `passed at the first try`, for the label `Challenge`. */
const char *tdad_strength_describe_challenge (const TdadStrength *self);

/* `6 of 7 caught`, for the label `Mutants`. */
char *tdad_strength_describe_mutants (const TdadStrength *self);

/* Why there is no measurement, or only a part of one; else NULL. */
char *tdad_strength_describe_caveat (const TdadStrength *self);

/* `No test fails if “>=” becomes “>”` */
char *tdad_survivor_describe (const TdadSurvivor *self);

/* A unified @diff, with a line for each survivor below the added line that it is in. The diff may
 * be of an old commit, in which the lines had other numbers. */
char *tdad_strength_mark_diff (const TdadStrength *self, const char *diff);
