#pragma once
#include "landing/tdad-baseline.h"
#include "landing/tdad-candidate.h"
#include "proof/tdad-feature-run.h"

/* Helpers for telling whether new work breaks a feature that was green. Such a feature is called
 * protected. @home is the checkout that has the store. All calls block. */

/* The set of the keys of the features of @project that no landing may break, stale or not. Unless
 * @among is NULL, only those of them. */
GHashTable *tdad_regressions_list_protected (const char *home, const TdadProject *project,
                                             const char *const *among, GError **error);

/* The set @keys, in the order in which `tdad verify` runs them. A test may depend on what those
 * before it leave behind, so a full run in any other order would not vouch for that command. */
GStrv tdad_regressions_order (const TdadProject *project, GHashTable *keys);

/* Checks that the candidate's own seal is intact in @project, and that the files it has @changed
 * break no other feature's seal. Returns what is wrong, as a reason; or NULL. */
char *tdad_regressions_find_broken_seal (const char *home, const TdadProject *project,
                                         const TdadCandidate *candidate, GPtrArray *changed);

/* Follows a test run as its on_result, and stops the run once a feature has failed that must
 * pass. */
typedef struct {
  GHashTable *tolerated; /* the features that may fail; NULL for all */
  guint n_all;
  guint n_done;
} TdadRunWatch;

gboolean tdad_run_watch_take (const TdadNode *feature, const TdadResult *result, gpointer watch);

/* Whether its tests did not all pass. Tests that only differ from their seal have not failed. */
gboolean tdad_run_has_failed (const TdadFeatureRun *run);

/* The runner or a server was missing, which says nothing about the tests. */
gboolean tdad_run_was_impossible (const TdadFeatureRun *run);

/* Whether @run fails in a way that @earlier, which may be NULL, did not. */
gboolean tdad_regressions_is_new (const TdadFeatureRun *run, const TdadResult *earlier);

/* Builds the evidence for a fixer: the result @own, plus the failed tests of @broken under their
 * features' keys, plus the broken @checks. Sets @reason. */
TdadResult *tdad_regressions_merge (const TdadResult *own, GPtrArray *broken,
                                    const TdadCheckComparison *checks, char **reason);

/* Blocks. Records runs on the user's branch. Tests that nobody has sealed make no feature green. */
gboolean tdad_regressions_record (const char *home, GPtrArray *runs, GError **error);

/* Marks the tests that did not pass in these runs. */
void tdad_regressions_mark_flaky (const char *home, GPtrArray *runs);

/* A reason, from the run that failed. */
char *tdad_regressions_describe_flake (const TdadFeatureRun *run);
