#pragma once
#include "job/tdad-job.h"

/* Blocks. Runs the job's own tests: proves new ones red and seals them, or judges sealed ones. */
void tdad_phase_run (TdadJob *job, const TdadRunOptions *options);
