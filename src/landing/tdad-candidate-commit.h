#pragma once
#include "landing/tdad-candidate.h"
#include "landing/tdad-clean-checkout.h"

/* Makes a candidate's one commit in a clean checkout. The first two calls block, need the lock of
 * @clean, and set the candidate's top if they succeed. */

/* Commits onto @parent, with the user's hooks. A conflict or a refusal is no error, but decides the
 * candidate's end. */
gboolean tdad_candidate_commit (TdadCandidate *self, TdadCleanCheckout *clean, const char *parent,
                                GCancellable *cancel, GError **error);

/* Moves the candidate's existing commit onto @parent. As in a rebase, no hook runs again. Returns
 * FALSE if the commit conflicts there. */
gboolean tdad_candidate_move_commit (TdadCandidate *self, TdadCleanCheckout *clean,
                                     const char *parent);

/* After git has refused its commit: adds what to do, if the message may be the cause. */
void tdad_candidate_advise_on_message (TdadCandidate *self, const char *home);
