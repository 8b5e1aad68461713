#pragma once
#include "autopilot/tdad-agent-pool.h"
#include "autopilot/tdad-queue.h"
#include "job/tdad-job.h"

/* Everything that a run does between its jobs: it chooses the next features, gives them worktrees,
 * and starts full runs. Call tdad_scheduler_tick() repeatedly, and start the jobs that it returns,
 * until tdad_scheduler_is_over(). Then call tdad_scheduler_close().
 *
 * The caller holds the project's run lock. Only tdad_scheduler_new() can fail. All calls block.
 * Warnings for the user are added to @notices. */
typedef struct TdadScheduler TdadScheduler;

/* @commands is a queue of TdadSteers. It and @options must outlive the scheduler. The cancellable
 * in @run_options stops the whole run, and the caller must then cancel @stop_jobs too. Cancelling
 * only @stop_jobs still lets staged work land. The scheduler may cancel either. */
TdadScheduler *tdad_scheduler_new (const char *root, const TdadAutopilotOptions *options,
                                   GAsyncQueue *commands, GCancellable *stop_jobs,
                                   const TdadRunOptions *run_options, GPtrArray *notices,
                                   GError **error);

/* The caller owns it from then on. */
TdadAgentPool *tdad_scheduler_steal_agent_pool (TdadScheduler *self);

/* Takes in the jobs that have @ended, and the user's answers and commands. Returns the TdadJobs to
 * start. */
GPtrArray *tdad_scheduler_tick (TdadScheduler *self, GPtrArray *ended,
                                const TdadRunOptions *run_options, GPtrArray *notices);

/* Call it after a tick. Returns whether a full run is to start, or with pull requests a look at the
 * forge. If so, call tdad_scheduler_do_full_run() in its own thread, while ticks continue. Once
 * that has returned, call tdad_scheduler_end_full_run() before the next tick. */
gboolean tdad_scheduler_claim_full_run (TdadScheduler *self);
void tdad_scheduler_do_full_run (TdadScheduler *self, const TdadRunOptions *run_options);
void tdad_scheduler_end_full_run (TdadScheduler *self);

/* Progress lines about features that have no running job. The array alternates between a key, which
 * may be NULL, and its line. */
GPtrArray *tdad_scheduler_steal_news (TdadScheduler *self);

/* The queue, if it has changed since the last call; else NULL. */
TdadQueue *tdad_scheduler_steal_queue (TdadScheduler *self);

/* Nothing runs, and nothing more can start. */
gboolean tdad_scheduler_is_over (TdadScheduler *self);

/* Removes the worktrees, and frees @self. */
TdadSummary *tdad_scheduler_close (TdadScheduler *self);
