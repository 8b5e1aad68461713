#pragma once
#include "status/tdad-status.h"
#include "store/tdad-store.h"

/* Which features a run for regressions alone is about. */

/* Adds to @rerun those of @features whose last run cannot tell whether they have one now. */
void tdad_regression_scope_add_doubtful (const TdadStatus *status, GPtrArray *features,
                                         GPtrArray *rerun);

/* Whether it passes only tests that differ from their seal, which may hide a regression. */
gboolean tdad_regression_scope_is_in_doubt (const TdadRecord *record);

/* Blocks. Once those have run, leaves in @features the ones with a regression, or in doubt. @before
 * is the status from before they ran. */
gboolean tdad_regression_scope_narrow (const TdadStatus *before, GPtrArray *features,
                                       GPtrArray *notices, GError **error);
