#pragma once
#include "landing/tdad-clean-checkout.h"
#include "status/tdad-status.h"

/* Makes sure, before a run's first agent, that a fresh worktree behaves like the user's checkout.
 * Otherwise agents would spend their attempts on a file that is only missing from their copy.
 *
 * It runs the features that have passed here, and the project's checks, in the gate's worktree at
 * the branch's tip. If some fail, it tries the project's build and the checkout's other ignored
 * files, and narrows down what helps. Nothing runs in the checkout. The outcome is saved for the
 * slots to read, as tdad-worktree-needs.h describes, and is explained in @notices.
 *
 * Blocks. Fails if the test runner cannot start there. Also fails, naming the files, if a green
 * feature seems to need what TDAD does not copy unasked. */
gboolean tdad_fresh_worktree_prove (TdadCleanCheckout *clean, const TdadStatus *status,
                                    const TdadRunOptions *options, GPtrArray *notices,
                                    GError **error);
