#include "runner/tdad-variant.h"

/* A letter for each test: Passed, Failed, Unfinished, or a failure of the Build. */
static TdadResult *
make_result (TdadRunEnd end, const char *tests)
{
  TdadResult *result = tdad_result_new ();

  for (guint i = 0; tests[i] != '\0'; i++)
    tdad_result_add_test (result, tests[i] == 'B' ? "[build failed]" : (char[]){ '1' + i, '\0' },
                          tests[i] == 'P'   ? TDAD_TEST_PASSED
                          : tests[i] == 'U' ? TDAD_TEST_UNFINISHED
                                            : TDAD_TEST_FAILED);
  if (end != TDAD_RUN_COMPLETE)
    tdad_result_set_end (result, end, "problem", NULL);
  return result;
}

static void
test_only_a_test_or_a_timeout_catches (void)
{
  static const struct {
    const char *tests;
    TdadRunEnd end;
    gboolean has_timed_out;
    TdadVariantOutcome outcome;
  } cases[] = {
    { "PP", TDAD_RUN_COMPLETE, FALSE, TDAD_VARIANT_PASSED },
    { "PP", TDAD_RUN_COMPLETE, TRUE, TDAD_VARIANT_PASSED },
    { "PF", TDAD_RUN_COMPLETE, FALSE, TDAD_VARIANT_FAILED },
    { "FU", TDAD_RUN_UNSOUND, FALSE, TDAD_VARIANT_FAILED },
    { "", TDAD_RUN_UNSOUND, TRUE, TDAD_VARIANT_FAILED },
    { "B", TDAD_RUN_COMPLETE, FALSE, TDAD_VARIANT_BROKEN },
    { "", TDAD_RUN_APP_BROKEN, FALSE, TDAD_VARIANT_BROKEN },
    { "UU", TDAD_RUN_APP_BROKEN, TRUE, TDAD_VARIANT_BROKEN },
    { "", TDAD_RUN_IMPOSSIBLE, FALSE, TDAD_VARIANT_BROKEN },
    { "F", TDAD_RUN_CANCELLED, FALSE, TDAD_VARIANT_UNTRIED },
  };
  g_autoptr (TdadResult) control = make_result (TDAD_RUN_COMPLETE, "PP");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadResult) result = make_result (cases[i].end, cases[i].tests);

    g_test_message ("case %u", i);
    g_assert_cmpint (tdad_variant_judge (result, control, cases[i].has_timed_out), ==,
                     cases[i].outcome);
  }
}

static void
test_edits_apply_in_the_order_of_the_file (void)
{
  g_autoptr (GPtrArray) variant = tdad_variant_new ();
  g_autoptr (GBytes) content = g_bytes_new_static ("a >= b", 6);

  tdad_variant_add (variant, "other", 0, 1, "x");
  tdad_variant_add (variant, "file", 6, 6, " }");
  tdad_variant_add (variant, "file", 0, 0, "{ ");
  tdad_variant_add (variant, "file", 0, 0, "probe; ");
  tdad_variant_add (variant, "file", 2, 4, ">");

  g_autoptr (GBytes) edited = tdad_variant_apply (variant, "file", content);
  g_assert_cmpmem (g_bytes_get_data (edited, NULL), g_bytes_get_size (edited), "{ probe; a > b }",
                   16);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/variant/only-a-test-or-a-timeout-catches",
                   test_only_a_test_or_a_timeout_catches);
  g_test_add_func ("/variant/edits-apply-in-the-order-of-the-file",
                   test_edits_apply_in_the_order_of_the_file);
  return g_test_run ();
}
