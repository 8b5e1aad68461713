#pragma once
#include "autopilot/tdad-agent-pool.h"
#include "autopilot/tdad-queue.h"
#include "job/tdad-job.h"

/* One run of Auto-Pilot between its jobs: the plan, the slots and the gate. The caller holds the
 * project's run lock. All calls block. Lines for the user are added to @notices. */
typedef struct TdadScheduler TdadScheduler;

/* @commands is a queue of TdadSteers. It and @options must outlive the scheduler. The cancellable
 * in @run_options stops the run. @stop_jobs must follow it; alone, it still lets staged work land.
 * The scheduler may cancel either. */
TdadScheduler *tdad_scheduler_new (const char *root, const TdadAutopilotOptions *options,
                                   GAsyncQueue *commands, GCancellable *stop_jobs,
                                   const TdadRunOptions *run_options, GPtrArray *notices,
                                   GError **error);

/* The caller owns it from then on. */
TdadAgentPool *tdad_scheduler_steal_agent_pool (TdadScheduler *self);

/* Takes the work that has ended and the user's answers and commands, and returns the work to start.
 */
GPtrArray *tdad_scheduler_tick (TdadScheduler *self, GPtrArray *ended,
                                const TdadRunOptions *run_options, GPtrArray *notices);

/* After a tick: whether a full run is to start, or with pull requests a look at the forge. If so,
 * call the next in a thread of its own, while ticks go on, and the one after it before the tick
 * that follows its end. */
gboolean tdad_scheduler_claim_full_run (TdadScheduler *self);
void tdad_scheduler_do_full_run (TdadScheduler *self, const TdadRunOptions *run_options);
void tdad_scheduler_end_full_run (TdadScheduler *self);

/* Keys and lines in turn, about features that have no job at work. A key may be NULL. */
GPtrArray *tdad_scheduler_steal_news (TdadScheduler *self);

/* The queue, if it has changed since the last call; else NULL. */
TdadQueue *tdad_scheduler_steal_queue (TdadScheduler *self);

/* Nothing runs, and nothing more can start. */
gboolean tdad_scheduler_is_over (TdadScheduler *self);

/* Removes the worktrees, and frees @self. */
TdadSummary *tdad_scheduler_close (TdadScheduler *self);
