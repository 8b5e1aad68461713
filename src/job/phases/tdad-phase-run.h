#pragma once
#include "job/tdad-job.h"

/* Blocks. Runs the job's own tests: proves new ones red and seals them, or judges sealed ones. */
void tdad_phase_run (TdadJob *job, const TdadRunOptions *options);

/* Blocks. Runs the sealed tests only to update the evidence that the user sees. The job stays in
 * its phase. If the tests cannot run, the earlier evidence stays. */
void tdad_phase_refresh_evidence (TdadJob *job, const TdadRunOptions *options);
