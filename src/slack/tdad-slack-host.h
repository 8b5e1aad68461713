#pragma once
#include "slack/tdad-slack-command.h"
#include "slack/tdad-slack-publisher.h"

/* The host is the program that serves Slack: the window or `tdad slack`. Each starts runs in its
 * own way, so it provides these functions. The host must call tdad_slack_end_run() when a run has
 * ended, for whatever reason. `check` fails if no run may start now. */
typedef struct {
  gboolean (*check) (gpointer data, const TdadProject *project, GError **error);
  void (*run_autopilot) (gpointer data, const char *root, const TdadAutopilotOptions *options);
  void (*run_tests) (gpointer data, TdadProject *project, GPtrArray *features);
  void (*stop) (gpointer data);
} TdadSlackHost;

/* Starts or stops the run that @outcome asks for, and gives @outcome its notice or its error. */
void tdad_slack_host_follow_up (const TdadSlackHost *host, gpointer host_data, const char *root,
                                TdadSlackPublisher *publisher, TdadSlackOutcome *outcome);
