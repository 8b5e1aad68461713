#pragma once
#include "proof/tdad-state.h"
#include "runner/tdad-result.h"

typedef struct {
  TdadState state;
  char *reason; /* one line */
} TdadVerdict;

TdadVerdict *tdad_verdict_new (TdadState state, const char *reason);

/* Green only if the run is complete, has tests, and each passed at its first try. */
TdadVerdict *tdad_verdict_judge (const TdadResult *result);

void tdad_verdict_free (TdadVerdict *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadVerdict, tdad_verdict_free)
