#pragma once
#include "landing/tdad-gate.h"

struct TdadGate {
  TdadRepository *repository;
  GAsyncQueue *waiting; /* TdadCandidate */
  GMutex lock;          /* of the slot, and of the ends of the candidates that were waiting */
  TdadSlot *slot;
  char *last_landed;
  char *checked_commit;
  GPtrArray *check_results; /* at that commit */
};

/* One try at landing some candidates together. */
typedef struct {
  TdadGate *gate;
  const TdadRunOptions *options;
  GPtrArray *members; /* those that are on the tip so far; the first runs are theirs */
  char *tip;
  char *head;
  TdadProject *project;
  GPtrArray *runs;
} TdadTrial;

void tdad_candidate_decide (TdadCandidate *candidate, TdadGateEnd end, const char *note);

/* A cancellation stops it, whatever @end says. */
void tdad_candidate_decide_by_error (TdadCandidate *candidate, TdadGateEnd end,
                                     const GError *error);

/* All of these need the gate's lock. */

/* The project at @commit, with its dependencies, in the gate's worktree. */
TdadProject *tdad_gate_open_commit (TdadGate *self, const char *commit, GCancellable *cancel,
                                    GError **error);

/* The runs of those features at @commit. Sets @project, which they need. */
GPtrArray *tdad_gate_run_at (TdadGate *self, const char *commit, const char *const *keys,
                             const TdadRunOptions *options, TdadProject **project, GError **error);

/* Commits each of @candidates that fits onto the tip, and lists the runs. It has no project if none
 * fits. */
gboolean tdad_trial_assemble (TdadTrial *trial, GPtrArray *candidates, GError **error);

/* A member's own seal must hold, and it must not be what breaks another's. NULL if that is so. */
char *tdad_trial_find_broken_seal (const TdadTrial *trial, GError **error);

/* Runs the tests, and lands the members if they pass. */
gboolean tdad_trial_judge (const TdadTrial *trial, GError **error);

/* The project's checks on @project, which is @commit in the gate's worktree. */
GPtrArray *tdad_gate_run_checks (TdadGate *self, const TdadProject *project, const char *commit,
                                 const TdadRunOptions *options, GError **error);

/* The same at any commit. The results at the branch's tip are kept, and not made again. */
GPtrArray *tdad_gate_check_at (TdadGate *self, const char *commit, const TdadRunOptions *options,
                               GError **error);
void tdad_gate_keep_check_results (TdadGate *self, const char *commit, GPtrArray *results);
