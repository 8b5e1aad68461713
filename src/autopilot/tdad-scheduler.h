#pragma once
#include "autopilot/tdad-agent-pool.h"
#include "autopilot/tdad-queue.h"
#include "job/tdad-job.h"

/* One run of Auto-Pilot between its jobs: the plan, the slots and the gate. The caller holds the
 * project's run lock. All calls block. Lines for the user are added to @notices. */
typedef struct TdadScheduler TdadScheduler;

/* @commands is a queue of TdadSteers. It and @options must outlive the scheduler. The cancellable
 * in @run_options stops the run, and the scheduler may cancel it too. */
TdadScheduler *tdad_scheduler_new (const char *root, const TdadAutopilotOptions *options,
                                   GAsyncQueue *commands, const TdadRunOptions *run_options,
                                   GPtrArray *notices, GError **error);

/* The caller owns it from then on. */
TdadAgentPool *tdad_scheduler_steal_agent_pool (TdadScheduler *self);

/* Takes the work that has ended and the user's answers and commands, and returns the work to start.
 */
GPtrArray *tdad_scheduler_tick (TdadScheduler *self, GPtrArray *ended,
                                const TdadRunOptions *run_options, GPtrArray *notices);

/* The queue, if it has changed since the last call; else NULL. */
TdadQueue *tdad_scheduler_steal_queue (TdadScheduler *self);

/* Nothing runs, and nothing more can start. */
gboolean tdad_scheduler_is_over (TdadScheduler *self);

/* Removes the worktrees, and frees @self. */
TdadSummary *tdad_scheduler_close (TdadScheduler *self);
