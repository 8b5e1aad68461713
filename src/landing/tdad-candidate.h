#pragma once
#include "proof/tdad-seal.h"
#include "runner/tdad-result.h"
#include "workspace/tdad-workspace.h"

/* Finished work that asks to land, and what the gate makes of it. */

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
  const TdadWorkspace *workspace;
  const char *refactor; /* if not NULL, this one commit lands, and not the workspace's work */
  const char *message;
  const TdadSeal *seal;
  gboolean is_only_tried; /* alone, and with no effect on the branch or on any state */

  TdadGateEnd end;
  char *note;                /* a reason; see base/tdad-reason.h */
  char *commit;              /* NULL if it changed nothing */
  TdadResult *failure;       /* when it has failed */
  gboolean has_untidy_tests; /* the project's linter or formatter objects to its sealed files */
  gboolean failed_own;       /* in its own tests, which passed in its workspace */
} TdadCandidate;

void tdad_candidate_clear (TdadCandidate *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TdadCandidate, tdad_candidate_clear)

/* Takes @note. */
void tdad_candidate_decide (TdadCandidate *self, TdadGateEnd end, char *note);

/* A cancellation stops it, whatever @end says. */
void tdad_candidate_decide_by_error (TdadCandidate *self, TdadGateEnd end, const GError *error);
