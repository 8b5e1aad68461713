#pragma once

#include "job/steps/tdad-step-kind.h"

/* The rules of a job: what follows each outcome. Nothing here touches a file or a process. */

/* The only way to change a job's state. Once it has ended, only a fault changes how.
 * @facts may be NULL for an outcome that leaves the job where it is. */
void tdad_job_state_advance (TdadJobState *state, const TdadJobFacts *facts,
                             const TdadOutcome *outcome);

const TdadStepKind *tdad_step_get_kind (TdadStep step);

/* `fix 2 of 3`, as a reason. */
char *tdad_job_state_describe_step (const TdadJobState *state, guint max_fixes);

/* Whether the phase that it has just come to repeats or mends earlier work. */
gboolean tdad_job_state_has_setback (const TdadJobState *state);
