#pragma once
#include "job/tdad-job.h"

/* Blocks. Takes a feature up: new, or where its job was left, with the user's reply if it asked for
 * one. */
void tdad_phase_open (TdadJob *job, const TdadRunOptions *options);
