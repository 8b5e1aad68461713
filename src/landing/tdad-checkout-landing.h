#pragma once
#include "landing/tdad-candidate.h"

/* Blocks. Decides the end of a candidate whose work lies in the user's checkout: judges it there,
 * and commits only the job's own files. */
void tdad_checkout_landing_try (const TdadWorkspace *workspace, TdadCandidate *candidate,
                                const TdadRunOptions *options);
