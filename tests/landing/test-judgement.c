#include "base/tdad-reason.h"
#include "landing/tdad-judgement.h"
#include "runner/tdad-check-command.h"

/* A feature's tests are a letter each: Passed or Failed. `!` is a run that is impossible. */
typedef struct {
  const char *name;
  const char *own;
  const char *other;
  const char *other_before; /* NULL if it passed */
  const char *lint;         /* its one failure, or NULL */
  const char *lint_before;
  TdadGateEnd end; /* waiting, if it may land */
  const char *note;
} Case;

static const Case cases[] = {
  { "clean", "P", "PP", NULL, NULL, NULL, TDAD_GATE_WAITING, "1 test passed" },
  { "own-fails", "F", "PP", NULL, NULL, NULL, TDAD_GATE_FAILED, "1 of 1 test failed" },
  { "own-cannot-run", "!", "PP", NULL, NULL, NULL, TDAD_GATE_COULD_NOT_RUN, "no runner" },
  { "regression", "P", "PF", NULL, NULL, NULL, TDAD_GATE_FAILED,
    "its own tests pass, but it breaks other" },
  { "old-failure", "P", "PF", "PF", NULL, NULL, TDAD_GATE_WAITING,
    "1 test passed; failing without it too: other" },
  { "new-beside-old", "P", "FF", "PF", NULL, NULL, TDAD_GATE_FAILED,
    "its own tests pass, but it breaks other" },
  { "new-check-failure", "P", "P", NULL, "b.js: unused", "a.js: unused", TDAD_GATE_FAILED,
    "its own tests pass, but it fails the project’s checks: lint" },
  { "check-never-runs", "P", "P", NULL, "not found", "not found", TDAD_GATE_WAITING,
    "1 test passed; checks that proved nothing, since they time out or lack their program also "
    "without it: lint" },
  { "check-runs-no-more", "P", "P", NULL, "not found", NULL, TDAD_GATE_FAILED,
    "its own tests pass, but it fails the project’s checks: lint" },
  { "old-check-failure", "P", "P", NULL, "a.js: unused", "a.js: unused", TDAD_GATE_WAITING,
    "1 test passed; checks that already failed without it: lint" },
};

static TdadResult *
make_result (const char *tests)
{
  TdadResult *result = tdad_result_new ();

  if (tests[0] == '!')
    tdad_result_set_end (result, TDAD_RUN_IMPOSSIBLE, "no runner", NULL);
  for (guint i = 0; tests[0] != '!' && tests[i] != '\0'; i++)
    tdad_result_add_test (result, (char[]){ (char)('a' + i), '\0' },
                          tests[i] == 'P' ? TDAD_TEST_PASSED : TDAD_TEST_FAILED);
  return result;
}

static GPtrArray *
make_checks (const char *failure)
{
  GPtrArray *results = tdad_check_results_new ();
  TdadCheckResult lint = { g_strdup ("lint"),     TDAD_CHECK_LINT,
                           g_strdup ("eslint ."), g_ptr_array_new_with_free_func (g_free),
                           g_strdup ("output"),   g_strcmp0 (failure, "not found") == 0 };

  if (failure != NULL)
    g_ptr_array_add (lint.failures, g_strdup (failure));
  g_ptr_array_add (results, g_memdup2 (&lint, sizeof lint));
  return results;
}

static gboolean
run_tests (gpointer data, GPtrArray *runs, GError **error)
{
  for (guint i = 0; i < runs->len; i++) {
    TdadFeatureRun *run = runs->pdata[i];

    run->result = make_result (i == 0 ? ((Case *)data)->own : ((Case *)data)->other);
    run->verdict = tdad_verdict_judge (run->result);
  }
  return TRUE;
}

static GPtrArray *
run_checks (gpointer data, GError **error)
{
  return make_checks (((Case *)data)->lint);
}

static gboolean
find_earlier_results (gpointer data, const char *const *keys, GHashTable *results, GError **error)
{
  const Case *story = data;

  g_assert_nonnull (strchr (story->other, 'F'));
  if (story->other_before != NULL)
    g_hash_table_insert (results, g_strdup (keys[0]), make_result (story->other_before));
  return TRUE;
}

static GPtrArray *
find_earlier_checks (gpointer data, GError **error)
{
  g_assert_nonnull (((Case *)data)->lint);
  return make_checks (((Case *)data)->lint_before);
}

/* The first @n_members of the two features are candidates. Returns the note of the first. */
static char *
judge (const Case *story, TdadCandidate *candidates, guint n_members, gboolean *may_land)
{
  static const TdadTestBed bed
      = { run_tests, run_checks, find_earlier_results, find_earlier_checks };
  TdadNode features[] = { { .key = (char *)"own" }, { .key = (char *)"other" } };
  g_autoptr (GPtrArray) members = g_ptr_array_new ();
  g_autoptr (GPtrArray) runs = tdad_feature_runs_new ();
  g_auto (TdadJudgement) judgement = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (features); i++)
    tdad_feature_runs_add (runs, &features[i], NULL);
  for (guint i = 0; i < n_members; i++)
    g_ptr_array_add (members, &candidates[i]);
  g_assert_true (tdad_judge_landing (&judgement, members, runs, &bed, (gpointer)story, NULL));
  *may_land = judgement.may_land;

  g_autofree char *note = *may_land ? tdad_judgement_describe (&judgement, runs->pdata[0])
                                    : g_strdup (candidates->note);
  return tdad_reason_word (note);
}

static void
test_alone (gconstpointer data)
{
  const Case *story = data;
  g_autoptr (GHashTable) files = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (TdadCandidate) candidate = { .seal = &(TdadSeal){ .files = files } };
  gboolean may_land = FALSE;
  g_autofree char *note = judge (story, &candidate, 1, &may_land);

  g_assert_cmpstr (note, ==, story->note);
  g_assert_cmpint (candidate.end, ==, story->end);
  g_assert_cmpint (may_land, ==, story->end == TDAD_GATE_WAITING);
  g_assert_cmpint (candidate.failure != NULL, ==, story->end == TDAD_GATE_FAILED);
}

static void
test_batch_blames_nobody (void)
{
  const Case stories[]
      = { { .own = "P", .other = "F" }, { .own = "P", .other = "P", .lint = "a.js: unused" } };

  for (guint i = 0; i < G_N_ELEMENTS (stories); i++) {
    TdadCandidate candidates[2] = { 0 };
    gboolean may_land = TRUE;

    g_assert_null (judge (&stories[i], candidates, 2, &may_land));
    g_assert_false (may_land);
    g_assert_cmpint (candidates[0].end, ==, TDAD_GATE_WAITING);
    g_assert_cmpint (candidates[1].end, ==, TDAD_GATE_WAITING);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = g_strconcat ("/judgement/", cases[i].name, NULL);
    g_test_add_data_func (path, &cases[i], test_alone);
  }
  g_test_add_func ("/judgement/batch", test_batch_blames_nobody);
  return g_test_run ();
}
