#pragma once
#include "ops/tdad-status.h"

/* Which features a run for regressions alone is about. */

/* Adds to @rerun those of @features whose last run cannot tell whether they have one now. */
void tdad_regression_scope_add_doubtful (const TdadStatus *status, GPtrArray *features,
                                         GPtrArray *rerun);

/* Blocks. Once those have run, leaves in @features the ones with a regression. @before is the
 * status from before they ran. */
gboolean tdad_regression_scope_narrow (const TdadStatus *before, GPtrArray *features,
                                       GPtrArray *notices, GError **error);
