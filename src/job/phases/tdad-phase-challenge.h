#pragma once
#include "job/tdad-job.h"

/* Blocks. Runs a challenger's tests with the fix and without it, and then seals them or puts them
 * back. */
void tdad_phase_try_challenge (TdadJob *job, const TdadRunOptions *options);

/* Whether the gate objects to tests that a challenger added and no fixer has seen. */
gboolean tdad_phase_faults_challenge (const TdadJob *job, const TdadCandidate *candidate);

/* Blocks. Takes those tests out again, for @reason. */
gboolean tdad_phase_withdraw_challenge (TdadJob *job, const char *reason, GError **error);
