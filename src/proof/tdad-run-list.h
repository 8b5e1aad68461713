#pragma once
#include "proof/tdad-verdict.h"

/* The features whose tests run together, each with what came of its run. */

typedef struct {
  const TdadNode *feature;
  TdadSeal *seal; /* NULL if it has none */

  TdadResult *result;
  TdadVerdict *verdict;
  gboolean has_tests;
  TdadSeal *as_run;        /* its files as they were when the run began */
  GPtrArray *broken;       /* the files that differed from the seal, before the run or after it */
  GPtrArray *reconfigured; /* the runner configuration that it must be approved for, or NULL */
  char *fingerprint;
  gboolean was_disturbed; /* the source changed while it ran */
  gboolean is_outdated;   /* it passed, but the source changed while it ran */
  gint64 history_id;
} TdadFeatureRun;

GPtrArray *tdad_feature_runs_new (void);

/* Takes @seal. */
TdadFeatureRun *tdad_feature_runs_add (GPtrArray *runs, const TdadNode *feature, TdadSeal *seal);

/* Adds a feature whose tests have already run. Takes @result. */
void tdad_feature_runs_add_result (GPtrArray *runs, const TdadNode *feature, TdadResult *result);

/* If there are @reconfigured files, tests that passed are in review instead of green. */
void tdad_feature_run_review_runner (TdadFeatureRun *run, GPtrArray *reconfigured);

/* NULL if there is none, or @runs is NULL. */
TdadFeatureRun *tdad_feature_runs_find (GPtrArray *runs, const char *key);
