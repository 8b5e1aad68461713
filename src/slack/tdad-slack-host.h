#pragma once
#include "slack/tdad-slack-command.h"
#include "slack/tdad-slack-publisher.h"

/* The program that Slack is served from runs things its own way: the window shows their terminals.
 * It calls tdad_slack_end_run() when one has ended, however that came about. */
typedef struct {
  gboolean (*check) (gpointer data, const TdadProject *project, GError **error); /* may it start? */
  void (*run_autopilot) (gpointer data, const char *root, const TdadAutopilotOptions *options);
  void (*run_tests) (gpointer data, TdadProject *project, GPtrArray *features);
  void (*stop) (gpointer data);
} TdadSlackHost;

/* Starts or stops the run that @outcome asks for, and gives @outcome its notice or its error. */
void tdad_slack_host_follow_up (const TdadSlackHost *host, gpointer host_data, const char *root,
                                TdadSlackPublisher *publisher, TdadSlackOutcome *outcome);
