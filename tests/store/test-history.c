#include "../support/scratch.h"
#include "proof/tdad-verdict.h"
#include "store/history/tdad-history-runs.h"
#include "store/history/tdad-history-tests.h"

/* @outcomes has a letter for each test: passed, failed, or passed at a retry. */
static void
run_until (TdadRunEnd end, const char *key, const char *source, const char *outcomes)
{
  g_autoptr (TdadResult) result = tdad_result_new ();
  g_autoptr (JsonObject) edits = json_object_new ();

  for (guint i = 0; outcomes[i] != '\0'; i++)
    tdad_result_add_test (result, (char[]){ 'a' + i, '\0' },
                          outcomes[i] == 'p'   ? TDAD_TEST_PASSED
                          : outcomes[i] == 'f' ? TDAD_TEST_FAILED
                                               : TDAD_TEST_FLAKY);
  if (end != TDAD_RUN_COMPLETE)
    tdad_result_set_end (result, end, "it broke", NULL);

  g_autoptr (TdadVerdict) verdict = tdad_verdict_judge (result);
  TdadHistoryRun entry = { key, result, verdict, .fingerprint = source };
  tdad_history_add_runs (scratch_root (), &(TdadHistoryCheck){ .edits = edits }, &entry, 1);
  tdad_history_count_runs (scratch_root (), &(TdadCountedRun){ .id = entry.id }, 1);
}

static void
run (const char *source, const char *outcomes)
{
  run_until (TDAD_RUN_COMPLETE, "cart", source, outcomes);
}

static TdadTestMarks
read_marks (const char *key)
{
  g_autoptr (GHashTable) all = tdad_history_read_marks (scratch_root (), NULL);
  const TdadTestMarks *marks = g_hash_table_lookup (all, key);

  return marks != NULL ? *marks : (TdadTestMarks){ 0 };
}

#define assert_marks(key, regressions, flaky)                                                      \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_assert_cmpuint (read_marks (key).n_regressions, ==, regressions);                            \
    g_assert_cmpuint (read_marks (key).n_flaky, ==, flaky);                                        \
  }                                                                                                \
  G_STMT_END

static void
test_regressions (void)
{
  run ("1", "ppf");
  assert_marks ("cart", 0, 0);
  run_until (TDAD_RUN_IMPOSSIBLE, "cart", "1", "");
  assert_marks ("cart", 0, 0);
  run_until (TDAD_RUN_APP_BROKEN, "cart", "1", "");
  assert_marks ("cart", 2, 0);
  run ("2", "pff");
  assert_marks ("cart", 1, 0);
  /* A test that was removed no longer fails. */
  run ("3", "p");
  assert_marks ("cart", 0, 0);
  run ("4", "f");
  tdad_history_add_states (scratch_root (), &(TdadHistoryState){ "cart", TDAD_STATE_PENDING }, 1);
  assert_marks ("cart", 0, 0);
}

static void
test_flaky (void)
{
  /* Files changed while these ran, so they were of no one source. */
  run (NULL, "pp");
  run (NULL, "fp");
  run ("1", "fp");
  run ("2", "pp");
  assert_marks ("cart", 0, 0);
  run ("1", "pr");
  assert_marks ("cart", 0, 2);
  for (guint i = 0; i < 9; i++)
    run ("3", "pp");
  assert_marks ("cart", 0, 1);
  run ("3", "pp");
  assert_marks ("cart", 0, 0);
  run ("4", "fp");
  assert_marks ("cart", 1, 0);
}

static void
test_follows_a_move (void)
{
  run ("1", "p");
  g_assert_true (tdad_history_share (scratch_root (), "cart", "shop/cart", NULL));
  run_until (TDAD_RUN_COMPLETE, "shop/cart", "2", "f");
  assert_marks ("shop/cart", 1, 0);
  /* Where an undo puts it back. */
  assert_marks ("cart", 1, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/history/regressions", test_regressions);
  g_test_add_func ("/history/flaky", test_flaky);
  g_test_add_func ("/history/follows-a-move", test_follows_a_move);
  return g_test_run ();
}
