#pragma once
#include "proof/tdad-verdict.h"
#include "runner/tdad-runner.h"

/* Running features' tests and judging them against their seals: the one way to a state, for the
 * manual step, verify, Auto-Pilot and its gate alike. @home is the user's checkout, which has the
 * store; the project may be in a worktree. All calls block. */

typedef struct {
  const TdadNode *feature;
  TdadSeal *seal; /* NULL if it has none */

  TdadResult *result;
  TdadVerdict *verdict;
  gboolean has_tests;
  TdadSeal *as_run;  /* its files as they were when the run began */
  GPtrArray *broken; /* the files that differed from the seal, before the run or after it */
  char *fingerprint;
  gboolean is_outdated; /* the source changed while it ran */
} TdadFeatureRun;

GPtrArray *tdad_check_new_list (void);

/* Takes @seal. */
TdadFeatureRun *tdad_check_add (GPtrArray *runs, const TdadNode *feature, TdadSeal *seal);

/* With the seal that counts in @home. */
TdadFeatureRun *tdad_check_add_sealed (GPtrArray *runs, const char *home,
                                       const TdadProject *project, const TdadNode *feature,
                                       GError **error);

/* Gives each of @runs its result and verdict. Records no state. */
gboolean tdad_check_run (const char *home, const TdadProject *project, GPtrArray *runs,
                         const TdadRunOptions *options, GError **error);

/* Records their states, but not for one that was cut short or had nothing to run. */
gboolean tdad_check_record (const char *home, GPtrArray *runs, GError **error);
