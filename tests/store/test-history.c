#include "../support/scratch.h"
#include "base/tdad-json.h"
#include "graph/tdad-graph.h"
#include "proof/tdad-verdict.h"
#include "store/history/tdad-history-figures.h"
#include "store/history/tdad-history-prune.h"
#include "store/history/tdad-history-runs.h"
#include "store/history/tdad-history-schema.h"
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

static gint64
query (const char *sql)
{
  TdadDatabase *db = tdad_history_open (scratch_root (), TDAD_ACCESS_WRITE);

  tdad_database_run (db, sql, "");

  gint64 answer = tdad_database_next_int (db);
  g_assert_true (tdad_database_close (db, NULL));
  return answer;
}

static char *
dup_report (void)
{
  g_autoptr (JsonObject) report = json_object_new ();
  g_autoptr (GPtrArray) features = g_ptr_array_new ();
  TdadNode cart = { .key = "cart" };

  g_ptr_array_add (features, &cart);
  g_assert_true (tdad_history_add_figures (report, scratch_root (), features, NULL));
  json_object_set_array_member (report, "regressed",
                                tdad_history_read_regressed (scratch_root (), features, NULL));
  return tdad_json_format (report);
}

static void
test_pruning_changes_no_figure (void)
{
  run ("1", "pp");
  for (guint i = 0; i < 5; i++)
    run ("2", "pf");
  query ("UPDATE checks SET at = 1000000000000");
  /* Later runs of another feature. */
  query ("WITH RECURSIVE n (id) AS (SELECT 7 UNION SELECT id + 1 FROM n WHERE id < 120)"
         " INSERT INTO checks (id, at) SELECT id, 9000000000000 + id FROM n");
  query ("INSERT INTO runs SELECT id, id, 9, 'green', '', '', 1, 1, 0, 1 FROM checks WHERE id > 6");

  g_autofree char *before = dup_report ();
  tdad_history_prune (scratch_root ());
  tdad_history_prune (scratch_root ());

  g_autofree char *after = dup_report ();
  g_assert_cmpstr (after, ==, before);
  assert_contains (after, "goodCheck");
  g_assert_cmpint (query ("SELECT count(*) FROM results"), ==, 2);
  g_assert_cmpint (query ("SELECT count(*) FROM checks WHERE id <= 6"), ==, 3);
}

static void
test_keeps_only_the_edits_of_a_last_pass (void)
{
  g_autoptr (JsonObject) edits = json_object_new ();
  g_autofree char *many = g_strnfill (2000, 'x');

  run ("1", "p");
  run ("2", "p");
  run ("3", "f");
  query ("UPDATE checks SET edits = hex(zeroblob(1000))");
  json_object_set_string_member (edits, "file", many);
  tdad_history_add_runs (scratch_root (), &(TdadHistoryCheck){ .edits = edits }, NULL, 0);
  g_assert_cmpint (query ("SELECT group_concat(id, '') FROM checks WHERE edits <> '{}'"), ==, 24);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/history/regressions", test_regressions);
  g_test_add_func ("/history/flaky", test_flaky);
  g_test_add_func ("/history/follows-a-move", test_follows_a_move);
  g_test_add_func ("/history/pruning-changes-no-figure", test_pruning_changes_no_figure);
  g_test_add_func ("/history/keeps-only-the-edits-of-a-last-pass",
                   test_keeps_only_the_edits_of_a_last_pass);
  return g_test_run ();
}
