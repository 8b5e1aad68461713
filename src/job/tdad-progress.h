#pragma once
#include "autopilot/tdad-summary.h"
#include "project/tdad-step.h"

/* The loop of one feature, as rules only. Phases are stored by number. */

typedef enum {
  TDAD_PHASE_SPEC = TDAD_STEP_BDD,
  TDAD_PHASE_TESTS = TDAD_STEP_TESTS,
  TDAD_PHASE_FIX = TDAD_STEP_FIX,
  TDAD_PHASE_MERGE = TDAD_STEP_MERGE,
  TDAD_PHASE_REFACTOR = TDAD_STEP_REFACTOR,
  TDAD_PHASE_BEGIN = 10,
  TDAD_PHASE_RUN = 11,
  TDAD_PHASE_LAND = 12,
  TDAD_PHASE_ENDED = 13,
} TdadPhase;

/* What came of a phase. */
typedef enum {
  TDAD_EVENT_NO_SPEC, /* the spec has to be written, or written again */
  TDAD_EVENT_NO_TESTS,
  TDAD_EVENT_CONFLICT,
  TDAD_EVENT_READY_TO_RUN,
  TDAD_EVENT_RED,
  TDAD_EVENT_GREEN,
  TDAD_EVENT_COULD_NOT_RUN, /* worth one more try */
  TDAD_EVENT_POSTPONED,     /* the same attempt again, later */
  TDAD_EVENT_LANDED,
  TDAD_EVENT_NEEDS_YOU,
  TDAD_EVENT_BROKEN, /* nothing that trying again would mend */
  TDAD_EVENT_STOPPED,

  /* Only in a refactor. The last four end it, as the endings of the same names say. */
  TDAD_EVENT_READY_TO_REFACTOR,
  TDAD_EVENT_PROPOSED,
  TDAD_EVENT_REFUSED,
  TDAD_EVENT_UNCHANGED,
  TDAD_EVENT_REFACTORED,
} TdadEvent;

typedef struct {
  guint max_fixes;
  gboolean skip_step[TDAD_N_STEPS];

  TdadPhase phase;
  TdadPhase resume; /* where it would go on; the same as the phase until it ends */
  guint attempts[TDAD_N_AGENT_STEPS]; /* those begun */
  gboolean is_attempt_open;           /* the last one begun has not come to a result */
  guint errors_in_a_row;
  gboolean has_run;
  gboolean ran_out; /* it ended for lack of attempts */
  TdadEnding ending;
} TdadProgress;

void tdad_progress_advance (TdadProgress *self, TdadEvent event);

/* Readies progress that was stored. An attempt that was cut short does not count; with @afresh,
 * none does. Returns the event that takes it on from there. */
TdadEvent tdad_progress_resume (TdadProgress *self, gboolean afresh);

/* Whether an agent does this phase, which is then a TdadStep too. */
gboolean tdad_phase_is_step (TdadPhase phase);

/* A writer gets its first try, and then as many more as a fixer gets. */
guint tdad_progress_get_limit (const TdadProgress *self, TdadStep step);
