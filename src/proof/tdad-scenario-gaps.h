#pragma once
#include "project/spec/tdad-scenario-match.h"
#include "project/tdad-project.h"
#include "runner/tdad-result.h"

/* Whether a run had a test for each scenario of a feature's spec. */

/* The tests of @result, ready for tdad_scenarios_match(). The titles are borrowed. */
TdadScenarioTest *tdad_scenario_tests_new (const TdadResult *result);

/* A reason that names the scenarios without a test, or the line of the spec that cannot be read.
 * NULL if there is neither, or no spec. */
char *tdad_scenario_gaps_describe (const TdadProject *project, const TdadNode *feature,
                                   const TdadResult *result);
