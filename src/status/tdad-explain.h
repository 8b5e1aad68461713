#pragma once
#include "project/tdad-project.h"
#include "proof/mutation/tdad-strength.h"
#include "store/tdad-store-refactors.h"
#include "store/tdad-store.h"

/* The evidence behind one feature's state: its last result by scenario, its regressions, its
 * strength and its seal. A TdadStatus has what a list shows of every feature; this has what a page
 * about one feature shows. tdad_explain() fails only if the store cannot be read. */

typedef struct {
  char *name;       /* NULL for the tests that belong to no scenario */
  GPtrArray *tests; /* TdadTestResult, borrowed from the result; empty if it has none */
} TdadScenarioResult;

/* One for each scenario of @spec, with its tests in @result. Either may be NULL. */
GPtrArray *tdad_scenario_results_new (const char *spec, const TdadResult *result);

/* The evidence behind a feature's state. */
typedef struct {
  TdadRecord *record;     /* when it ran and was seen red, its commit, its open decision */
  TdadResult *result;     /* of the last run, or the one in which its job passed; or NULL */
  GPtrArray *scenarios;   /* TdadScenarioResult */
  JsonArray *regressions; /* these two as in tdad-history-tests.h; NULL if they cannot be read */
  JsonArray *flaky;
  TdadStrength *strength;
  gboolean is_sealed;
  char *seal_diff; /* how its files differ from their seal, to accept or restore; else NULL */
  gboolean has_runner_diff; /* the seal's diff includes the runner configuration */
  char *install_offer;      /* see tdad_install_dup_offer() */

  TdadRefactor *refactor; /* the one that is proposed or accepted, or NULL */
  char *refactor_caveat;  /* see tdad_refactor_dup_caveat() */
} TdadExplanation;

/* Blocks. */
TdadExplanation *tdad_explain (const TdadProject *project, const TdadNode *feature, GError **error);

void tdad_explanation_free (TdadExplanation *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadExplanation, tdad_explanation_free)
