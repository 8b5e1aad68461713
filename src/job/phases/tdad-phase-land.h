#pragma once
#include "job/tdad-job.h"

/* All calls block. */

/* Takes green work to the gate, and deals with its answer. */
void tdad_phase_land (TdadJob *job, const TdadRunOptions *options);

/* For a job that has just been opened, because a full run has sent its staged work back. */
gboolean tdad_phase_take_returned (TdadJob *job, TdadCandidate *candidate, GError **error);

/* For staged work that has landed: records that, and removes its job. Returns its note, a reason.
 */
char *tdad_phase_close_staged (TdadRepository *repository, const TdadCandidate *candidate);
