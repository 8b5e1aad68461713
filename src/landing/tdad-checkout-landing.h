#pragma once
#include "landing/tdad-candidate.h"

/* The gate's way of landing for a job that works in place. It tests the candidate in the user's
 * checkout, and commits only the job's own files. It blocks, and reports any failure as the
 * candidate's end. */
void tdad_checkout_landing_try (const TdadWorkspace *workspace, TdadCandidate *candidate,
                                const TdadRunOptions *options);
