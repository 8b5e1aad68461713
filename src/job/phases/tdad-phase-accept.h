#pragma once
#include "job/tdad-job.h"

/* The only phase of a job that lands an accepted refactor. It blocks. If the refactor cannot land,
 * its proposal is opened again with the reason, and the job ends as needing the user. */
void tdad_phase_land_refactor (TdadJob *job, const TdadRunOptions *options);
