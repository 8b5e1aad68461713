#pragma once
#include "landing/tdad-baseline.h"
#include "proof/tdad-feature-run.h"

/* Whether new work breaks what was green. @home has the store. All calls block. */

/* Adds a run for each proven feature of @project that is not in @runs yet, stale or not. */
gboolean tdad_regressions_add_proven (GPtrArray *runs, const char *home, const TdadProject *project,
                                      GError **error);

/* Its tests did not all pass; differing from its seal is another matter. */
gboolean tdad_run_has_failed (const TdadFeatureRun *run);

/* Whether @run fails in a way that @earlier, which may be NULL, did not. */
gboolean tdad_regressions_is_new (const TdadFeatureRun *run, const TdadResult *earlier);

/* What the fixer of @own gets: its tests, and those that fail in @broken, under their features'
 * keys. Sets @reason. */
TdadResult *tdad_regressions_merge (const TdadResult *own, GPtrArray *broken,
                                    const TdadCheckComparison *checks, char **reason);

/* Blocks. Records runs on the user's branch. Tests that nobody has sealed make no feature green. */
gboolean tdad_regressions_record (const char *home, GPtrArray *runs, GError **error);
