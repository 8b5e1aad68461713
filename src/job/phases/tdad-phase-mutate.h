#pragma once
#include "job/tdad-job.h"

/* Blocks. Measures which changes to the fix its tests miss. That is advice, so only a stop ends the
 * job here. */
void tdad_phase_mutate (TdadJob *job, const TdadRunOptions *options);

/* Blocks. Whether that would only find that it cannot measure anything on this machine. */
gboolean tdad_phase_mutate_is_idle (void);
