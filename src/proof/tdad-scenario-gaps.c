#include "proof/tdad-scenario-gaps.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "project/tdad-feature-files.h"
#include <glib/gi18n.h>

TdadScenarioTest *
tdad_scenario_tests_new (const TdadResult *result)
{
  TdadScenarioTest *tests = g_new0 (TdadScenarioTest, result->tests->len);

  for (guint i = 0; i < result->tests->len; i++) {
    const TdadTestResult *test = result->tests->pdata[i];

    tests[i] = (TdadScenarioTest){ .title = test->title, .is_repeat = test->is_repeat };
  }
  return tests;
}

char *
tdad_scenario_gaps_describe (const TdadProject *project, const TdadNode *feature,
                             const TdadResult *result)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadGherkin) spec = tdad_feature_read_spec (project, feature, &error);

  if (spec == NULL && error == NULL)
    return NULL;
  if (spec == NULL || spec->problem != NULL)
    return tdad_reason_new (N_("its spec cannot be read, so scenarios may lack tests: %s"),
                            spec != NULL ? spec->problem : error->message);

  g_autofree TdadScenarioTest *tests = tdad_scenario_tests_new (result);
  g_autoptr (GPtrArray) gaps = tdad_scenarios_match (spec, tests, result->tests->len);
  g_autofree char *list = tdad_text_list (gaps);
  return gaps->len > 0 ? tdad_reason_new (N_("no test for: %s"), list) : NULL;
}
