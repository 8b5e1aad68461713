#pragma once
#include "agent/tdad-agent.h"
#include <gio/gio.h>

/* Runs one agent to its end, for blocking code in a worker thread. The agent itself lives on the
 * main loop, where its terminal can be shown and typed into. */
typedef struct {
  const TdadPreset *preset;
  TdadTask *task;
  guint timeout_seconds;
  GCancellable *cancel;                                 /* stops the agent */
  void (*on_started) (TdadAgent *agent, gpointer data); /* on the main loop, before any output */
  gpointer data;
} TdadAgentRun;

/* Blocks. Fails only if the agent cannot be started. */
TdadAnswer *tdad_agent_run (const TdadAgentRun *run, GError **error);
