#pragma once
#include "job/tdad-job.h"

/* Blocks. Takes green work to the gate, and deals with its answer. */
void tdad_phase_land (TdadJob *job, const TdadRunOptions *options);
