#pragma once

#include "job/steps/tdad-step-kind.h"

/* The rules of a job: which phase follows each outcome. Nothing here touches a file or a process,
 * so tests/job/test-transition.c can test the rules as a table. */

/* The only way to change a job's state. Once the job has ended, only TDAD_OUTCOME_BROKE can still
 * change its ending. @facts may be NULL for an outcome that leaves the job in its phase. */
void tdad_job_state_advance (TdadJobState *state, const TdadJobFacts *facts,
                             const TdadOutcome *outcome);

const TdadStepKind *tdad_step_get_kind (TdadStep step);

/* `fix 2 of 3`, as a reason. */
char *tdad_job_state_describe_step (const TdadJobState *state, guint max_fixes);

/* Whether the phase that the job has just reached repeats or fixes earlier work. */
gboolean tdad_job_state_has_setback (const TdadJobState *state);
