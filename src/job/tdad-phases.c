#include "job/tdad-phases.h"

#include "job/phases/tdad-phase-accept.h"
#include "job/phases/tdad-phase-challenge.h"
#include "job/phases/tdad-phase-land.h"
#include "job/phases/tdad-phase-mutate.h"
#include "job/phases/tdad-phase-open.h"
#include "job/phases/tdad-phase-refactor.h"
#include "job/phases/tdad-phase-run.h"
#include "job/phases/tdad-phase-step.h"
#include "store/history/tdad-history.h"
#include <glib/gi18n.h>

/* The phases that need no agent, for each kind of job. */
static const struct {
  void (*run) (TdadJob *job, const TdadRunOptions *options);
  const char *name; /* of its entry on the run's timeline, or NULL */
  const char *id;   /* in the feature's story */
  const char *line;
} phases[][TDAD_PHASE_ENDED + 1] = {
  [TDAD_JOB_BUILD] = {
    [TDAD_PHASE_OPEN] = { tdad_phase_open, NULL, NULL, NULL },
    [TDAD_PHASE_RUN] = { tdad_phase_run, "run", "tests", N_("running tests") },
    [TDAD_PHASE_MUTATE] = { tdad_phase_mutate, "run", "mutate", N_("trying mutants of the fix") },
    [TDAD_PHASE_CHALLENGE] = { tdad_phase_try_challenge, "run", "challenge", N_("running the new tests with the fix and without it") },
    [TDAD_PHASE_LAND] = { tdad_phase_land, "land", "land", N_("its tests pass; testing them again before it lands") },
  },
  [TDAD_JOB_REFACTOR] = {
    [TDAD_PHASE_OPEN] = { tdad_phase_open_refactor, "run", "coverage", N_("looking for the code that its tests execute") },
    [TDAD_PHASE_LAND] = { tdad_phase_try_refactor, "run", "refactor", N_("testing its refactor with every green feature") },
  },
  [TDAD_JOB_ACCEPTED] = {
    [TDAD_PHASE_OPEN] = { tdad_phase_land_refactor, "land", "refactor", N_("testing every green feature before its refactor lands") },
  },
};

static const char *
describe_result (const TdadJobState *state)
{
  TdadEnding ending = state->session.ending;

  if (ending == TDAD_ENDING_REFUSED
      || (state->resume == TDAD_PHASE_STEP && state->step == TDAD_STEP_FIX))
    return "failed";
  if (state->phase == TDAD_PHASE_ENDED)
    return ending == TDAD_ENDING_GREEN || ending == TDAD_ENDING_STAGED
                   || ending == TDAD_ENDING_PROPOSED || ending == TDAD_ENDING_REFACTORED
               ? "passed"
               : "unfinished";
  return state->session.errors_in_a_row == 0
                 && (state->tests.pass || state->kind == TDAD_JOB_REFACTOR)
             ? "passed"
             : "unfinished";
}

/* A phase that has nothing to do gets no progress line, and no entry in the history. */
static gboolean
is_idle (const TdadJob *job)
{
  return job->state->phase == TDAD_PHASE_MUTATE && tdad_phase_mutate_is_idle ();
}

static void
do_without_agent (TdadJob *job, const TdadRunOptions *options)
{
  const char *name = is_idle (job) ? NULL : phases[job->state->kind][job->state->phase].name;
  const char *id = phases[job->state->kind][job->state->phase].id;
  gint64 began_at = tdad_history_now ();

  job->has_sealed = FALSE;
  phases[job->state->kind][job->state->phase].run (job, options);
  if (name != NULL)
    tdad_history_add_step (
        job->workspace->home,
        &(TdadHistoryStep){ job->workspace->key, name, began_at, tdad_history_now (),
                            .outcome = describe_result (job->state),
                            .phase = job->has_sealed && g_str_equal (id, "tests") ? "seal" : id,
                            .result = job->finding });
}

gboolean
tdad_job_do_phase (TdadJob *job, const TdadRunOptions *options)
{
  if (g_cancellable_is_cancelled (options->cancel))
    tdad_job_report (job, &(TdadOutcome){ .kind = TDAD_OUTCOME_STOPPED });
  else if (job->state->phase != TDAD_PHASE_STEP)
    do_without_agent (job, options);
  else if (tdad_phase_begin_step (job))
    return TRUE;
  if (job->state->phase == TDAD_PHASE_ENDED)
    tdad_job_close (job);
  return FALSE;
}

void
tdad_job_take_answer (TdadJob *job, const TdadAnswer *answer, const TdadRunOptions *options)
{
  tdad_phase_end_step (job, answer, options);
  if (job->state->kind == TDAD_JOB_REFACTOR)
    tdad_phase_keep_refactor (job, answer);
  if (job->state->phase == TDAD_PHASE_ENDED)
    tdad_job_close (job);
}

const char *
tdad_job_describe_phase (const TdadJob *job)
{
  const char *line = phases[job->state->kind][job->state->phase].line;

  return line != NULL && !is_idle (job) ? _ (line) : NULL;
}
