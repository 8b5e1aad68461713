#pragma once
#include "job/tdad-job.h"

/* The last phase of a job: it hands the work to the gate (landing/tdad-gate.h), and turns the
 * gate's verdict into an outcome for the job. All calls block. */

/* Offers work whose tests pass to the gate, or asks for the user's review first. */
void tdad_phase_land (TdadJob *job, const TdadRunOptions *options);

/* Applies the gate's verdict to a job that was reopened because a full run rejected its staged
 * work. */
gboolean tdad_phase_take_returned (TdadJob *job, TdadCandidate *candidate, GError **error);

/* Records that staged work has landed, and deletes its job and its branch. Returns the feature's
 * note, as a reason. */
char *tdad_phase_close_staged (TdadRepository *repository, const TdadCandidate *candidate);
