#pragma once
#include "job/tdad-job.h"

/* An agent's step. Both calls block. */

/* Writes the job's task. Returns whether its agent can start. */
gboolean tdad_phase_begin_step (TdadJob *job);

/* Compares the files with what they were, and reports that with the agent's @answer. */
void tdad_phase_end_step (TdadJob *job, const TdadAnswer *answer, const TdadRunOptions *options);
