#pragma once
#include "agent/tdad-task.h"
#include "autopilot/tdad-listener.h"
#include "autopilot/tdad-options.h"
#include "autopilot/tdad-summary.h"
#include "workspace/worktree/tdad-slot.h"

/* A run of the engine that has one task, such as a revert or a re-plan, and so needs no scheduler.
 * Like any run it is sandboxed, works in a worktree, and can be watched and stopped. Pass the task
 * to tdad_single_run(), which returns NULL with an error if the task could not be tried. All calls
 * block. */
typedef struct {
  TdadProject *project; /* as it was at the start */
  const TdadAutopilotOptions *options;
  const TdadListener *listener;
  TdadRunOptions tests; /* has the run's cancellable */
  TdadRepository *repository;
  TdadSlot *slot;
  TdadSummary *summary;
} TdadSingleRun;

typedef gboolean (*TdadSingleRunFunc) (TdadSingleRun *run, GError **error);

/* Call it in a thread, with the run lock held. */
TdadSummary *tdad_single_run (TdadSingleRunFunc func, const char *root,
                              const TdadAutopilotOptions *options, const TdadListener *listener,
                              GCancellable *cancel, GError **error);

/* Chooses the agent for @task, announces it with @doing, runs it, and counts its cost. The agent is
 * chosen only here, so a run that never calls this needs no agent. */
TdadAnswer *tdad_single_run_agent (TdadSingleRun *self, TdadTask *task, const char *doing,
                                   GError **error);

/* Notes that its work on @key is not done, which makes the command fail. */
void tdad_single_run_give_up (TdadSingleRun *self, const char *key, const char *why);
