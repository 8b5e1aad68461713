#pragma once
#include "job/tdad-job.h"

/* Blocks. Lands a refactor that the user has accepted, or opens its proposal again. */
void tdad_phase_land_refactor (TdadJob *job, const TdadRunOptions *options);
