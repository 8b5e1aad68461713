#pragma once
#include "proof/tdad-seal.h"
#include "runner/tdad-runner.h"
#include "workspace/tdad-slot.h"

/* The way onto the user's branch: a worktree that no agent has touched, where finished work is put
 * on the branch's tip and every proven feature and the project's checks run. Threads share it. All
 * calls block. */
typedef struct TdadGate TdadGate;

typedef enum {
  TDAD_GATE_WAITING,
  TDAD_GATE_LANDED,
  TDAD_GATE_PASSED,   /* it was only tried, and would have landed */
  TDAD_GATE_OUTDATED, /* it does not fit on the tip as it is; merge that into it */
  TDAD_GATE_FAILED,   /* tests or checks fail there, or a hook objects to the change */
  TDAD_GATE_COULD_NOT_RUN,
  TDAD_GATE_REFUSED, /* by git, or by a hook */
  TDAD_GATE_STOPPED,
} TdadGateEnd;

typedef struct {
  const char *key;
  const char *base;
  const char *head;
  const char *message;
  const TdadSeal *seal;
  gboolean is_refactor;   /* its head is the whole change, wherever that was made; it has no base */
  gboolean is_only_tried; /* alone, and with no effect on the branch or on any state */

  TdadGateEnd end;
  char *note;
  char *commit;              /* NULL if it changed nothing */
  TdadResult *failure;       /* when it has failed */
  gboolean has_untidy_tests; /* the project's linter or formatter objects to its sealed files */
  gboolean failed_own;       /* in its own tests, which passed in its own worktree */
} TdadCandidate;

void tdad_candidate_clear (TdadCandidate *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TdadCandidate, tdad_candidate_clear)

/* @repository must outlive it. */
TdadGate *tdad_gate_new (TdadRepository *repository);

/* Also removes its worktree. */
void tdad_gate_free (TdadGate *self);

/* The project at the branch's tip, with its dependencies, in the gate's worktree. */
TdadProject *tdad_gate_open_tip (TdadGate *self, GCancellable *cancel, GError **error);

/* Runs the features with these keys at the branch's tip, and records their states. */
gboolean tdad_gate_run_on_tip (TdadGate *self, const char *const *keys,
                               const TdadRunOptions *options, GError **error);

/* Returns their runs instead, and records nothing. Sets @project, which the runs need. */
GPtrArray *tdad_gate_try_on_tip (TdadGate *self, const char *const *keys,
                                 const TdadRunOptions *options, TdadProject **project,
                                 GError **error);

/* The TdadCheckResults at the branch's tip. They are kept as the baseline for the next landing;
 * with @afresh, the kept ones are not used. */
GPtrArray *tdad_gate_check_tip (TdadGate *self, gboolean afresh, const TdadRunOptions *options,
                                GError **error);

/* Runs every proven feature at the branch's tip and records their states, unless the last landing
 * has done just that. */
gboolean tdad_gate_run_proven (TdadGate *self, const TdadRunOptions *options, GError **error);

/* Decides the candidate's end. Those that wait to land at the same time share one run. */
void tdad_gate_land (TdadGate *self, TdadCandidate *candidate, const TdadRunOptions *options);
