#pragma once
#include "job/tdad-job.h"

/* The first phase of a job. It loads the stored job if there is one, prepares the workspace, and
 * passes on the user's answer or change request. It blocks, and reports the outcome, or an error,
 * to @job. */
void tdad_phase_open (TdadJob *job, const TdadRunOptions *options);
