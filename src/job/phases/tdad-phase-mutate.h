#pragma once
#include "job/tdad-job.h"

/* The phase that measures which changes to the fix its tests would miss. It blocks. The result is
 * only advice for the challenger and the reviewer, so surviving mutants never end the job. */
void tdad_phase_mutate (TdadJob *job, const TdadRunOptions *options);

/* Blocks. Whether this machine lacks ast-grep, so that the phase has nothing to do. */
gboolean tdad_phase_mutate_is_idle (void);
