#pragma once
#include "project/tdad-project.h"
#include "status/tdad-tone.h"
#include "store/tdad-notes.h"
#include "store/tdad-state.h"
#include "store/tdad-store-pulls.h"

/* The state of every feature of a project, which the window, the command line and Slack all show.
 *
 * Call tdad_status_load(), and look a feature or a folder up with tdad_status_get(). Loading never
 * fails: files that cannot be read are listed in `problems`. A status is never updated. Load
 * another after a change, or let tdad-live-status.h do that. */

typedef struct {
  const TdadNode *node;
  TdadState state;       /* a folder has the worst of its features, and pending if it has none */
  char *reason;          /* one line on why it has that state, or NULL */
  TdadActivity activity; /* a folder has that of its busiest feature */
  char *activity_detail; /* `fix 2 of 3`, or what blocks it; may be NULL */
  guint n_regressions;   /* tests that passed and now fail; a folder has its features' sum */
  guint n_flaky;

  /* How it is shown; see tdad-tone.h */
  TdadCondition condition;
  TdadTone tone;
  const char *word; /* `needs you`, `fixing`, `stale` */

  /* Features only */
  gboolean has_spec; /* a skeleton does not count */
  gboolean has_tests;
  gboolean is_on_job_branch; /* its latest spec and tests are there, not in the user's checkout */
  gboolean has_tests_here;   /* in the user's checkout */
  gboolean is_outdated;      /* it failed, and files have changed since */
  gboolean job_passes;       /* its tests pass with work that has not landed */
  gboolean seen_red;
  gboolean has_proof; /* known once it has tests */
  gboolean
      has_job; /* Auto-Pilot's work on it is unfinished; its spec and tests may be only there */
  TdadDecision decision; /* what it asks of the user */
  gboolean is_answered;  /* the user's reply waits for Auto-Pilot */
  char *change;          /* that the user has asked for, until Auto-Pilot takes it up; else NULL */
  char *built_from; /* the description that it was built from, if that has been edited since; else
                       NULL */
  GStrv scenarios;
  GPtrArray *notes; /* TdadNote, or NULL */
  GStrv flags;      /* what a reviewer should know of its last change, one line each */
  guint n_tests;    /* in the last run */
  guint n_passed;
  const TdadPull *pull; /* its latest pull request, or NULL */
  gboolean awaits_pull; /* the pull request is merged, but the user's branch lacks the merge */

  /* Folders only: the features in and below it */
  guint n_features;
  guint n_in_state[TDAD_N_STATES]; /* for rules and scripts; people are shown the tally */
  TdadTally tally;
} TdadNodeStatus;

/* A project with the state of every node, at one moment. It never changes, so threads may share
 * it. Everything that it depends on is a file below the project's root; results and Auto-Pilot's
 * activity are directly in TDAD_STATE_FOLDER. */
typedef struct {
  TdadProject *project;
  TdadNodeStatus *nodes;         /* by the node's index */
  GPtrArray *problems;           /* TdadProblem: the project's, and files that could not be read */
  GPtrArray *source_folders;     /* where a change could make a green stale; "" is the root */
  GHashTable *pulls;             /* owns each node's `pull`; may be NULL */
  gboolean autopilot_is_running; /* in this process or another */
} TdadStatus;

/* Blocks. Runs none of the project's commands, and writes nothing. */
TdadStatus *tdad_status_load (const char *root);

TdadStatus *tdad_status_ref (TdadStatus *self);
void tdad_status_unref (TdadStatus *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadStatus, tdad_status_unref)

/* Whether the tests that passed in a feature's last run are no longer known to pass. */
gboolean tdad_results_are_stale (const TdadNodeStatus *feature);

const TdadNodeStatus *tdad_status_get (const TdadStatus *self, const TdadNode *node);
