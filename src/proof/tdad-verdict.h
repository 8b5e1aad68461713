#pragma once
#include "proof/tdad-seal.h"
#include "runner/tdad-result.h"
#include "store/tdad-state.h"

/* Turns the result of a test run into a feature's state and the reason for it. All calls are pure,
 * and cannot fail. */

TdadVerdict *tdad_verdict_new (TdadState state, const char *reason);

/* Green only if the run is complete, has tests, and each passed at its first try. */
TdadVerdict *tdad_verdict_judge (const TdadResult *result);

/* The same, and every sealed test must be there. Tests that pass while files differ from the seal,
 * which are in @broken, are in review. */
TdadVerdict *tdad_verdict_judge_sealed (const TdadResult *result, const TdadSeal *seal,
                                        GPtrArray *broken);

/* Takes @remark, which is a reason as in base/tdad-reason.h, and appends it to the verdict's
 * reason. */
void tdad_verdict_remark (TdadVerdict *self, char *remark);

void tdad_verdict_free (TdadVerdict *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadVerdict, tdad_verdict_free)
