#pragma once
#include "job/tdad-job.h"

/* The phase that decides whether a challenger's new tests are kept. The rules for what follows are
 * in job/steps/tdad-step-challenge.h. */

/* Blocks. Runs the challenger's tests with the fix and without it. Then it either seals them, or
 * restores the test file. It reports the outcome, or an error, to @job. */
void tdad_phase_try_challenge (TdadJob *job, const TdadRunOptions *options);

/* Whether the gate objects to tests that a challenger added and no fixer has seen. */
gboolean tdad_phase_faults_challenge (const TdadJob *job, const TdadCandidate *candidate);

/* Blocks. Removes those tests from the files and from the seal, for @reason. */
gboolean tdad_phase_withdraw_challenge (TdadJob *job, const char *reason, GError **error);
