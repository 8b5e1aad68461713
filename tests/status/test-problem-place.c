#include "../support/scratch.h"
#include "status/tdad-problem-place.h"
#include "status/tdad-status.h"

#define WORKFLOW ".tdad/workflows/root.workflow.json"
#define FEATURE(id, more) "{'id': '" id "', 'nodeType': 'feature', 'fileName': '" id "'" more "}"
#define NEEDS(id) ", 'dependencies': ['" id "']"
#define PLAN(nodes) "{'nodes': [" nodes "]}"

static void
test_places (void)
{
  static const struct {
    const char *workflow, *spec;
    const char *feature;
    guint line;
  } cases[] = {
    { PLAN (FEATURE ("a", "") "," FEATURE ("b", NEEDS ("gone"))), NULL, "b", 0 },
    { PLAN (FEATURE ("a", "") "," FEATURE ("b", NEEDS ("c")) "," FEATURE ("c", NEEDS ("b"))), NULL,
      "b", 0 },
    { PLAN (FEATURE ("a", "")), "Feature: A\n  Scenario: One\n    Given it\n    \"\"\"\n", "a", 4 },
    { "{\n\n'nodes': oops}", NULL, NULL, 3 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    scratch_write_json (WORKFLOW, cases[i].workflow);
    if (cases[i].spec != NULL)
      scratch_write (".tdad/workflows/root/a/a.feature", cases[i].spec);

    g_autoptr (TdadStatus) status = tdad_status_load (scratch_root ());
    g_assert_cmpuint (status->problems->len, >, 0);

    const TdadProblem *problem = status->problems->pdata[0];
    const TdadNode *feature = tdad_problem_find_feature (problem, status->project->graph);
    g_test_message ("%s", problem->message);
    g_assert_cmpstr (feature != NULL ? feature->id : NULL, ==, cases[i].feature);
    g_assert_cmpuint (tdad_problem_get_line (problem), ==, cases[i].line);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/problem-place/places", test_places);
  return g_test_run ();
}
