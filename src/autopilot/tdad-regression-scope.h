#pragma once
#include "status/tdad-status.h"
#include "store/tdad-store.h"

/* Chooses the features for `tdad autopilot --regressions`. Some features must run again before TDAD
 * can tell whether they have a regression. So add those, run them, and then narrow the list. */

/* Adds to @rerun those of @features whose last run cannot tell whether they have one now. */
void tdad_regression_scope_add_doubtful (const TdadStatus *status, GPtrArray *features,
                                         GPtrArray *rerun);

/* Whether the feature passes only with tests that differ from their seal, which may hide a
 * regression. */
gboolean tdad_regression_scope_is_in_doubt (const TdadRecord *record);

/* Blocks. Once those have run, leaves in @features the ones with a regression, or in doubt. @before
 * is the status from before they ran. */
gboolean tdad_regression_scope_narrow (const TdadStatus *before, GPtrArray *features,
                                       GPtrArray *notices, GError **error);
