#pragma once
#include "proof/tdad-seal.h"
#include "runner/tdad-result.h"
#include "workspace/tdad-workspace.h"

/* A candidate is finished work that is offered to the gate (tdad-gate.h). The gate writes its
 * verdict into `end`, and the reason into `note`. A candidate owns all its members, because staged
 * work outlives its job. Notes and remarks are reasons; see base/tdad-reason.h. */

typedef enum {
  TDAD_GATE_WAITING,
  TDAD_GATE_STAGED, /* it waits for a full run, or for its pull request to be merged */
  TDAD_GATE_LANDED,
  TDAD_GATE_PASSED,   /* it was only tried */
  TDAD_GATE_OUTDATED, /* it does not fit on the tip as it is; merge that into it */
  TDAD_GATE_HELD,     /* the same, but only once the staged work beneath it is settled */
  TDAD_GATE_FAILED,   /* tests or checks fail there, or a hook objects to the change */
  TDAD_GATE_FLAKY,    /* its own tests have both passed and failed there */
  TDAD_GATE_COULD_NOT_RUN,
  TDAD_GATE_REFUSED,     /* by git, or by a hook */
  TDAD_GATE_UNPUBLISHED, /* it has passed, but could not be pushed or proposed */
  TDAD_GATE_STOPPED,
} TdadGateEnd;

typedef struct {
  char *key;
  GStrv needed; /* the keys of its prerequisites */
  char *base;   /* its work is the difference between these two commits; not in place */
  char *head;
  char *message;
  TdadSeal *seal;
  guint slot;           /* of its job */
  gboolean is_refactor; /* it is never staged */
  gboolean is_revert; /* like a refactor, but its feature's tests go with it, and it has no seal */
  gboolean is_only_tried; /* alone, and with no effect on the branch or on any state */
  gboolean must_repeat;   /* its tests have been flaky, so they have to pass many times in a row */

  /* For the record of its landing; the gate only keeps them. Each may be NULL. */
  char *job;
  char *branch;
  char *remarks;
  char *footnote;

  TdadGateEnd end;
  char *note;
  char *commit;          /* NULL if it changed nothing */
  char *top;             /* that commit, or else the one beneath */
  char *parent;          /* what it was committed onto, which may be the plan's draft */
  TdadResult *failure;   /* when it has failed, or is flaky */
  gboolean faults_tests; /* a linter objects to its sealed files, or they clash with other tests */
  gboolean failed_own;   /* in its own tests, which passed in its workspace */
  gboolean is_from_review; /* the failure is feedback on its pull request */
} TdadCandidate;

/* For the work in @workspace. */
TdadCandidate *tdad_candidate_new (const TdadWorkspace *workspace, const char *message,
                                   const TdadSeal *seal);

/* For the one @commit. */
TdadCandidate *tdad_candidate_new_refactor (const TdadWorkspace *workspace, const char *commit,
                                            const char *message, const TdadSeal *seal);

/* For the work in @workspace, which reverts its feature. This candidate cannot be copied. */
TdadCandidate *tdad_candidate_new_revert (const TdadWorkspace *workspace, const char *message);

/* The copy is undecided. */
TdadCandidate *tdad_candidate_copy (const TdadCandidate *self);
void tdad_candidate_free (TdadCandidate *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadCandidate, tdad_candidate_free)

GPtrArray *tdad_candidates_new (void);

/* Records that the candidate was committed onto @parent, and that @top is the result. */
void tdad_candidate_set_top (TdadCandidate *self, const char *parent, const char *top);

/* Takes @note. */
void tdad_candidate_decide (TdadCandidate *self, TdadGateEnd end, char *note);

/* If @error is a cancellation, the end is TDAD_GATE_STOPPED, whatever @end says. */
void tdad_candidate_decide_by_error (TdadCandidate *self, TdadGateEnd end, const GError *error);
