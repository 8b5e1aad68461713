#pragma once
#include "landing/tdad-clean-checkout.h"
#include "status/tdad-status.h"

/* Blocks. Tells the repository which features are green only with the user's uncommitted
 * code, by running the suspects without that code. Records no state. Call it before the plan is
 * committed. */
gboolean tdad_find_built_by_hand (TdadCleanCheckout *self, const TdadStatus *status,
                                  const TdadRunOptions *options, GError **error);
