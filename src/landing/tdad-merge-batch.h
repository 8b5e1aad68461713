#pragma once
#include "landing/tdad-candidate.h"
#include "landing/tdad-clean-checkout.h"

/* Blocks. One try at landing @candidates together: puts them on the branch's tip in @clean, a
 * commit each, judges the whole, and moves the branch. The caller holds the lock of @clean.
 *
 * A candidate keeps waiting if the tip has moved meanwhile, or if it is one of several and may not
 * be the one at fault. */
void tdad_merge_batch_try (TdadCleanCheckout *clean, GPtrArray *candidates,
                           const TdadRunOptions *options);
