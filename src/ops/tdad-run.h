#pragma once
#include "base/tdad-process.h"
#include "project/tdad-project.h"
#include "proof/tdad-verdict.h"

typedef struct {
  const TdadNode *feature;
  TdadResult *result;
  TdadVerdict *verdict;
} TdadFeatureRun;

/* Blocks. Runs the tests of @features and records their states. Returns a TdadFeatureRun for each,
 * in the same order. A feature without real tests is pending and nothing is recorded for it, nor
 * for one that @cancel cut short. @on_output may be NULL. */
GPtrArray *tdad_run_features (const TdadProject *project, GPtrArray *features,
                              TdadOutputFunc on_output, gpointer output_data, GCancellable *cancel,
                              GError **error);
