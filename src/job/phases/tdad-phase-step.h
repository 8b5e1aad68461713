#pragma once
#include "job/tdad-job.h"

/* The phase in which an agent works. Call tdad_phase_begin_step(), run the agent on the job's task,
 * and pass its answer to tdad_phase_end_step(). Both calls block, and report errors to @job. */

/* Writes the job's task. Returns whether its agent can start. */
gboolean tdad_phase_begin_step (TdadJob *job);

/* Finds out what the agent changed, undoes what it may not change, and reports that to @job with
 * the agent's @answer. */
void tdad_phase_end_step (TdadJob *job, const TdadAnswer *answer, const TdadRunOptions *options);
