#pragma once
#include "project/tdad-runner-kind.h"
#include "runner/tdad-runner.h"

/* How a project's tests could run, going by its files. */

typedef struct {
  char *name;
  char *start;      /* a shell command, or the address of a server that the user runs */
  char *ready_path; /* may be NULL */
  char *origin;     /* where it was found, for the user */
} TdadProposedServer;

typedef struct {
  TdadRunnerKind runner;
  GPtrArray *servers;         /* TdadProposedServer */
  GPtrArray *installs;        /* the shell commands that a full trial starts with */
  GPtrArray *notes;           /* sentences */
  char *vite_config;          /* one whose proxy has to be led to our `api`; else NULL */
  gboolean needs_our_servers; /* nothing else would start the app for its tests */
} TdadProposal;

/* Blocks. Runs and writes nothing. What the user has set already is proposed again. */
TdadProposal *tdad_proposal_make (const TdadProject *project);
void tdad_proposal_free (TdadProposal *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadProposal, tdad_proposal_free)

/* Takes @start and @origin. */
TdadProposedServer *tdad_proposal_add_server (TdadProposal *self, const char *name, char *start,
                                              char *origin);

typedef enum {
  TDAD_TRIAL_SERVERS, /* installs nothing, and does not start the runner */
  TDAD_TRIAL_FULL,
} TdadTrial;

/* Blocks. Starts the servers, waits for their answers and stops them. Saves the proposal only if
 * all of that works. Uses the output function and the cancellable of @options. */
gboolean tdad_proposal_try_and_save (const char *root, const TdadProposal *self, TdadTrial trial,
                                     const TdadRunOptions *options, GError **error);
