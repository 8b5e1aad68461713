#pragma once
#include "job/tdad-job.h"

/* From a green feature to a proposal: its tests at the tip, an agent's draft, and a try at the
 * gate. Nothing here moves the user's branch, or changes the feature's state. All calls block. */

void tdad_phase_open_refactor (TdadJob *job, const TdadRunOptions *options);

/* After tdad_phase_end_step(). Stores the draft, or that it was refused. */
void tdad_phase_keep_refactor (TdadJob *job, const TdadAnswer *answer);

void tdad_phase_try_refactor (TdadJob *job, const TdadRunOptions *options);
