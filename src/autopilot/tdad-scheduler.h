#pragma once
#include "agent/tdad-preset.h"
#include "autopilot/tdad-options.h"
#include "autopilot/tdad-work.h"

/* One run of Auto-Pilot between its jobs: the lock, the plan, the slots and the gate. One thread
 * uses it at a time, and all calls block. */
typedef struct TdadScheduler TdadScheduler;

/* Checks all that would stop each job, before any agent costs money, and recovers what a killed run
 * left. Stale features are run again here. Lines for the user are added to @notices. */
TdadScheduler *tdad_scheduler_new (const char *root, const TdadAutopilotOptions *options,
                                   const TdadRunOptions *run_options, GPtrArray *notices,
                                   GError **error);

const TdadPreset *tdad_scheduler_get_preset (const TdadScheduler *self);

/* Takes the work that has ended and the user's answers, and returns the work to start now. */
GPtrArray *tdad_scheduler_tick (TdadScheduler *self, GPtrArray *ended, gboolean is_stopping,
                                GPtrArray *notices);

/* Nothing runs, and nothing more can start. */
gboolean tdad_scheduler_is_over (const TdadScheduler *self);

/* Removes the worktrees, releases the lock, and frees @self. */
TdadSummary *tdad_scheduler_close (TdadScheduler *self);
