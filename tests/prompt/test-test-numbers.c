#include "../support/scratch.h"
#include "prompt/tdad-test-numbers.h"

static void
assert_reserves (const char *key, guint count, guint ui, guint api)
{
  g_autoptr (TdadProject) project = tdad_project_load (scratch_root ());
  TdadTestNumbers first = tdad_test_numbers_reserve (
      scratch_root (), project, tdad_graph_get_feature (project->graph, key), count);

  g_assert_cmpuint (first.ui, ==, ui);
  g_assert_cmpuint (first.api, ==, api);
}

static void
test_writers_get_different_numbers (void)
{
  scratch_write_json (".tdad/workflows/root.workflow.json",
                      "{'nodes': [{'id': 'a', 'nodeType': 'feature', 'title': 'A'},"
                      " {'id': 'b', 'nodeType': 'feature', 'title': 'B'},"
                      " {'id': 'c', 'nodeType': 'feature', 'title': 'C'}]}");
  assert_reserves ("a", 3, 1, 1);
  assert_reserves ("a", 3, 1, 1);
  assert_reserves ("b", 2, 4, 4);
  assert_reserves ("c", 1, 6, 6);

  /* What the writers did not use is free again. */
  scratch_write (".tdad/workflows/root/a/a.test.js", "test('[UI-001] a'); test('[API-001] b');");
  scratch_write (".tdad/workflows/root/b/b.test.js", "test('[UI-004] c'); test('[UI-005] d');");
  assert_reserves ("c", 1, 6, 2);

  scratch_write (".tdad/state/test-numbers.json", "{ cut off");
  assert_reserves ("c", 1, 6, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/test-numbers/writers-get-different-ones", test_writers_get_different_numbers);
  return g_test_run ();
}
