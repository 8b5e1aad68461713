#pragma once

#include "landing/tdad-clean-checkout.h"
#include "status/tdad-status.h"

/* Blocks. Runs the features that have tests, but no seal and no result on this machine, as in a
 * project from the VS Code extension. TDAD then knows which of their tests pass, and no landing can
 * break those. @planned are the run's features. @clean is NULL in place. */
gboolean tdad_first_runs_take (const TdadStatus *status, GPtrArray *planned,
                               TdadCleanCheckout *clean, const TdadRunOptions *options,
                               GError **error);
