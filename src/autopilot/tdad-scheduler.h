#pragma once
#include "autopilot/tdad-crew.h"
#include "job/tdad-work.h"

/* One run of Auto-Pilot between its jobs: the lock, the plan, the slots and the gate. One thread
 * uses it at a time, and all calls block. Lines for the user are added to @notices. */
typedef struct TdadScheduler TdadScheduler;

/* @options must outlive it. Cancelling the one in @run_options stops the run; so may the scheduler.
 */
TdadScheduler *tdad_scheduler_new (const char *root, const char *socket,
                                   const TdadAutopilotOptions *options,
                                   const TdadRunOptions *run_options, GPtrArray *notices,
                                   GError **error);

/* The caller owns it from then on. */
TdadCrew *tdad_scheduler_steal_crew (TdadScheduler *self);

/* Takes the work that has ended and the user's answers and edits, and returns the work to start. */
GPtrArray *tdad_scheduler_tick (TdadScheduler *self, GPtrArray *ended,
                                const TdadRunOptions *run_options, GPtrArray *notices);

/* Nothing runs, and nothing more can start. */
gboolean tdad_scheduler_is_over (const TdadScheduler *self);

/* Removes the worktrees, releases the lock, and frees @self. */
TdadSummary *tdad_scheduler_close (TdadScheduler *self);
