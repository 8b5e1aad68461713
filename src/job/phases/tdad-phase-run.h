#pragma once
#include "job/tdad-job.h"

/* The phase that runs a job's own tests. New tests must be seen red, and are then sealed. Tests
 * that are sealed already decide whether the fix is done. It blocks, and reports the outcome, or an
 * error, to @job. */
void tdad_phase_run (TdadJob *job, const TdadRunOptions *options);

/* Blocks. Runs the sealed tests only to update the evidence that the user sees. The job stays in
 * its phase. If the tests cannot run, the earlier evidence stays. */
void tdad_phase_refresh_evidence (TdadJob *job, const TdadRunOptions *options);
