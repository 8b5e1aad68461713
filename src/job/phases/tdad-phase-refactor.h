#pragma once
#include "job/tdad-job.h"

/* The phases of a job that proposes a refactor. It runs the feature's tests at the branch's tip,
 * stores an agent's draft, and has the gate test that draft without landing it. Nothing here moves
 * the user's branch, or changes the feature's state. All calls block, and report their outcome to
 * @job. */

void tdad_phase_open_refactor (TdadJob *job, const TdadRunOptions *options);

/* Call it after tdad_phase_end_step(). Stores the draft, or the reason why it was refused. */
void tdad_phase_keep_refactor (TdadJob *job, const TdadAnswer *answer);

void tdad_phase_try_refactor (TdadJob *job, const TdadRunOptions *options);
