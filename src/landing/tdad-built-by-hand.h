#pragma once
#include "landing/tdad-clean-checkout.h"
#include "status/tdad-status.h"

/* Blocks. Finds the features that are green only with the user's uncommitted code, by running their
 * tests without that code, and tells the repository. It records no state. Call it before the plan
 * is committed, so that their tests stay out of that commit. */
gboolean tdad_find_built_by_hand (TdadCleanCheckout *self, const TdadStatus *status,
                                  const TdadRunOptions *options, GError **error);
