#pragma once
#include "job/tdad-job.h"

/* Does a job's phases, one at a time, until its state says that it has ended. All calls block. */

/* For an agent's step it only writes the task, and returns TRUE: start the agent, then pass on its
 * answer. */
gboolean tdad_job_do_phase (TdadJob *job, const TdadRunOptions *options);
void tdad_job_take_answer (TdadJob *job, const TdadAnswer *answer, const TdadRunOptions *options);

/* A line for the user on what the job does next. NULL for a step, and for what is not worth one. */
const char *tdad_job_describe_phase (const TdadJob *job);
