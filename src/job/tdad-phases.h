#pragma once
#include "job/tdad-job.h"

/* Runs a job's phases. Call tdad_job_do_phase() until the job's phase is TDAD_PHASE_ENDED; the job
 * is then closed. Errors end the job, and are not returned. All calls block. */

/* For an agent's step, this only writes the task, and returns TRUE. The caller then runs the agent,
 * and passes its answer to tdad_job_take_answer(). */
gboolean tdad_job_do_phase (TdadJob *job, const TdadRunOptions *options);
void tdad_job_take_answer (TdadJob *job, const TdadAnswer *answer, const TdadRunOptions *options);

/* A progress line on what the job does next. NULL for an agent's step, and for a phase too short to
 * mention. */
const char *tdad_job_describe_phase (const TdadJob *job);
