#include "proof/tdad-verdict.h"

/* A letter for each test, which is also its title: Passed, Failed, Skipped, flaKy, eXpected to
 * fail, Unfinished, or passed but Caught a failure. */
static TdadResult *
make_result (TdadRunEnd end, const char *tests)
{
  static const char letters[] = "PFSKXU";
  TdadResult *result = tdad_result_new ();

  for (const char *letter = tests; *letter != '\0'; letter++) {
    const char *found = strchr (letters, *letter);

    tdad_result_add_test (result, (char[]){ *letter, '\0' }, found != NULL ? found - letters : 0)
        ->failed_assertions
        = found == NULL;
  }
  if (end != TDAD_RUN_COMPLETE)
    tdad_result_set_end (result, end, "problem", NULL);
  return result;
}

static void
test_only_a_clean_pass_is_green (void)
{
  static const struct {
    TdadRunEnd end;
    TdadState state;
    const char *tests;
    const char *reason;
  } cases[] = {
    { TDAD_RUN_COMPLETE, TDAD_STATE_GREEN, "PP", "2 tests passed" },
    { TDAD_RUN_COMPLETE, TDAD_STATE_RED, "", "the test file has no tests" },
    { TDAD_RUN_COMPLETE, TDAD_STATE_RED, "PFS", "1 of 3 tests failed; skipped: S" },
    { TDAD_RUN_COMPLETE, TDAD_STATE_RED, "PK", "flaky: K" },
    { TDAD_RUN_COMPLETE, TDAD_STATE_RED, "PX", "marked as expected to fail: X" },
    { TDAD_RUN_COMPLETE, TDAD_STATE_RED, "PU", "unfinished: U" },
    { TDAD_RUN_COMPLETE, TDAD_STATE_RED, "PC", "catches a failed assertion: C" },
    { TDAD_RUN_TESTS_BROKEN, TDAD_STATE_RED, "P", "problem" },
    { TDAD_RUN_APP_BROKEN, TDAD_STATE_RED, "P", "problem" },
    { TDAD_RUN_UNSOUND, TDAD_STATE_RED, "P", "problem" },
    { TDAD_RUN_IMPOSSIBLE, TDAD_STATE_ERROR, "P", "problem" },
    { TDAD_RUN_CANCELLED, TDAD_STATE_PENDING, "P", "problem" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadResult) result = make_result (cases[i].end, cases[i].tests);
    g_autoptr (TdadVerdict) verdict = tdad_verdict_judge (result);

    g_assert_cmpstr (verdict->reason, ==, cases[i].reason);
    g_assert_cmpint (verdict->state, ==, cases[i].state);
  }
}

static void
test_seal_counts (void)
{
  static const struct {
    const char *tests, *sealed, *broken, *reason;
    TdadState state;
  } cases[] = {
    { "P", "P", NULL, "1 test passed", TDAD_STATE_GREEN },
    { "P", "gone", NULL, "1 test passed; sealed tests are missing: gone", TDAD_STATE_RED },
    { "P", "P", "a.js", "1 test passed; changed since the seal: a.js", TDAD_STATE_REVIEW },
    { "F", "F", "a.js", "1 of 1 test failed; changed since the seal: a.js", TDAD_STATE_RED },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadResult) result = make_result (TDAD_RUN_COMPLETE, cases[i].tests);
    g_autoptr (GPtrArray) broken = g_ptr_array_new ();
    TdadSeal seal = { .tests = (char *[]){ (char *)cases[i].sealed, NULL } };

    if (cases[i].broken != NULL)
      g_ptr_array_add (broken, (gpointer)cases[i].broken);

    g_autoptr (TdadVerdict) verdict = tdad_verdict_judge_sealed (result, &seal, broken);
    g_assert_cmpstr (verdict->reason, ==, cases[i].reason);
    g_assert_cmpint (verdict->state, ==, cases[i].state);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/verdict/green", test_only_a_clean_pass_is_green);
  g_test_add_func ("/verdict/sealed", test_seal_counts);
  return g_test_run ();
}
