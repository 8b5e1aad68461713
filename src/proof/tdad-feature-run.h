#pragma once
#include "proof/tdad-run-list.h"
#include "runner/tdad-runner.h"

/* Runs features' tests, and judges them against their seals. Every state comes from here, for `tdad
 * run`, `tdad verify` and Auto-Pilot alike.
 *
 * Add the features to a list from tdad-run-list.h, execute the list, and record it if the result is
 * to be stored. Failing tests are a verdict, not an error. An error means that the config, the
 * files or the store could not be used.
 *
 * @home is the user's checkout, which has the
 * store; the project may be in a worktree. All calls block. */

/* Adds @feature with the seal that tdad_seal_book_find() gives for it. */
TdadFeatureRun *tdad_feature_runs_add_sealed (GPtrArray *runs, const char *home,
                                              const TdadProject *project, const TdadNode *feature,
                                              GError **error);

/* Gives each of @runs its result and verdict. Records no state, only that they ran. */
gboolean tdad_feature_runs_execute (const char *home, const TdadProject *project, GPtrArray *runs,
                                    const TdadRunOptions *options, GError **error);

/* Records their states, but not for one that was cut short or had nothing to run. They count in
 * the history, so they must have run on the user's branch or in their checkout. */
gboolean tdad_feature_runs_record (const char *home, GPtrArray *runs, GError **error);

/* The same for runs of an agent's unfinished work, which make no regression and no flaky mark. */
gboolean tdad_feature_runs_record_draft (const char *home, GPtrArray *runs, GError **error);
