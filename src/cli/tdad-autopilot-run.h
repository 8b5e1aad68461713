#pragma once
#include "cli/tdad-cli.h"
#include "service/tdad-client.h"

typedef struct {
  char *agent;
  char *model;
  int jobs;
  int stop_after;
  double budget;
  GStrv allowed_databases;
  gboolean verbose;
  gboolean detaches;
  gboolean without_sandbox;
} TdadAutopilotFlags;

extern TdadAutopilotFlags tdad_cli_flags;

#define TDAD_CLI_OPTION_AGENT                                                                      \
  { "agent",                                                                                       \
    0,                                                                                             \
    0,                                                                                             \
    G_OPTION_ARG_FILENAME,                                                                         \
    &tdad_cli_flags.agent,                                                                         \
    N_("The agent, in place of the project's"),                                                   \
    "NAME" }
#define TDAD_CLI_OPTION_MODEL                                                                      \
  { "model", 0, 0, G_OPTION_ARG_FILENAME, &tdad_cli_flags.model, N_("The agent's model"), "NAME" }
#define TDAD_CLI_OPTION_NO_SANDBOX                                                                 \
  { "no-sandbox",                                                                                  \
    0,                                                                                             \
    0,                                                                                             \
    G_OPTION_ARG_NONE,                                                                             \
    &tdad_cli_flags.without_sandbox,                                                               \
    N_("Run without the sandbox, this once"),                                                     \
    NULL }
#define TDAD_CLI_OPTION_VERBOSE                                                                    \
  { "verbose",                                                                                     \
    'v',                                                                                           \
    0,                                                                                             \
    G_OPTION_ARG_NONE,                                                                             \
    &tdad_cli_flags.verbose,                                                                       \
    N_("Show the output of agents and tests"),                                                    \
    NULL }

/* The options of every command that starts agents through Auto-Pilot. */
#define TDAD_CLI_AUTOPILOT_OPTIONS                                                                 \
  TDAD_CLI_OPTION_AGENT, TDAD_CLI_OPTION_MODEL, { "jobs",                                          \
                                                  0,                                               \
                                                  0,                                               \
                                                  G_OPTION_ARG_INT,                                \
                                                  &tdad_cli_flags.jobs,                            \
                                                  N_("How many features at once"),                \
                                                  "N" },                                           \
      { "stop-after",                                                                              \
        0,                                                                                         \
        0,                                                                                         \
        G_OPTION_ARG_INT,                                                                          \
        &tdad_cli_flags.stop_after,                                                                \
        N_("Start no more than this many features"),                                              \
        "N" },                                                                                     \
      { "budget",                                                                                  \
        0,                                                                                         \
        0,                                                                                         \
        G_OPTION_ARG_DOUBLE,                                                                       \
        &tdad_cli_flags.budget,                                                                    \
        N_("Stop once the agents report this cost"),                                              \
        "USD" },                                                                                   \
      TDAD_CLI_OPTION_NO_SANDBOX,                                                                  \
      { "allow-database",                                                                          \
        0,                                                                                         \
        0,                                                                                         \
        G_OPTION_ARG_FILENAME_ARRAY,                                                               \
        &tdad_cli_flags.allowed_databases,                                                         \
        N_("Let agents and tests use the database on this host, now and later"),                  \
        "HOST" },                                                                                  \
      TDAD_CLI_OPTION_VERBOSE

/* The options of a command that starts a single agent. */
#define TDAD_CLI_AGENT_OPTIONS                                                                     \
  TDAD_CLI_OPTION_AGENT, TDAD_CLI_OPTION_MODEL, TDAD_CLI_OPTION_NO_SANDBOX, TDAD_CLI_OPTION_VERBOSE

/* Adds the user's flags to @options, runs Auto-Pilot to its end, and prints its summary. */
TdadExit tdad_cli_run_autopilot (const char *root, TdadAutopilotOptions *options, GError **error);

/* How the run that a client follows has ended. Start with all zero. */
typedef struct {
  gboolean has_come;
  const TdadSummary *summary; /* one of these two is NULL; they belong to the client */
  const GError *error;
} TdadCliEnd;

/* Has @self filled in while the main loop runs. */
void tdad_cli_end_await (TdadCliEnd *self, TdadClient *client);

/* Prints the summary, and returns the exit code that it calls for. */
TdadExit tdad_cli_end_report (const TdadCliEnd *self, const char *root,
                              const TdadAutopilotOptions *options, GError **error);
