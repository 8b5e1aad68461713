#pragma once
#include "setup/detect/tdad-detection.h"

/* The first run sets a project up from four answers: the agent, the test runner, the checks and the
 * sandbox. The terminal and the window only ask the questions; the rules are here.
 *
 * tdad_first_run_new() finds what there is to choose from. It writes nothing, so a user who gives
 * up leaves nothing behind. tdad_first_run_save() then writes .tdad/. Neither call runs any of the
 * project's code: its servers are saved untried, and its packages are not installed. */

/* A test runner that the user can choose, and what that choice would mean for this project. */
typedef struct {
  TdadDetection *detection;
  gboolean is_in_use; /* the project's files show that it uses this runner */
  gboolean saves_servers;
  char *details; /* sentences, one a line; may be empty */
  char *problem; /* what is missing, and how to install it; NULL if nothing is */
} TdadRunnerOffer;

typedef struct {
  char *root;
  JsonObject *config;    /* the settings that the answers are added to */
  GPtrArray *agents;     /* TdadPreset: the installed agents, the default first */
  GPtrArray *runners;    /* TdadRunnerOffer: the default first */
  char *checks;          /* the detected checks, one a line; NULL if there are none */
  char *checks_problem;  /* names a program that they need and that is missing, or is NULL */
  char *sandbox_problem; /* why the sandbox cannot start, and what to do; NULL if it can */
} TdadFirstRun;

/* With every member zero, these are the defaults. */
typedef struct {
  guint agent;               /* an index into the agents; any larger number for none of them */
  const char *agent_command; /* used with none of them; blank for no agent at all */
  guint runner;              /* an index into the runners */
  gboolean skips_checks;
  const char *own_check; /* a shell command, used where no checks were detected; may be blank */
  gboolean skips_sandbox;
} TdadFirstRunAnswers;

/* Blocks. Fails if @folder is missing, or if the VS Code extension's settings in it are wrong. */
TdadFirstRun *tdad_first_run_new (const char *folder, GError **error);
void tdad_first_run_free (TdadFirstRun *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadFirstRun, tdad_first_run_free)

/* Blocks. Fails if the agent's command cannot be parsed, or its program is not installed. */
gboolean tdad_first_run_check (const TdadFirstRun *self, const TdadFirstRunAnswers *answers,
                               GError **error);

/* What would still keep Auto-Pilot from working with these answers. Each sentence says what to
 * install. */
GStrv tdad_first_run_list_missing (const TdadFirstRun *self, const TdadFirstRunAnswers *answers);

/* Blocks. Checks the answers, and writes .tdad/. An empty folder also becomes a git repository.
 * Fails, and changes nothing, if the project has got a config.json in the meantime. */
gboolean tdad_first_run_save (const TdadFirstRun *self, const TdadFirstRunAnswers *answers,
                              GError **error);
