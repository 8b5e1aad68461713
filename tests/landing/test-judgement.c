/* Each case is a small world of features and commits, in which the tests' outcomes follow rules. */

#include "base/tdad-reason.h"
#include "landing/tdad-judgement.h"
#include "landing/tdad-regressions.h"

/* Features are letters, and run in the order of the alphabet. `x` is built by commit 1, `y` by 2
 * and `z` by 3, as far as there are commits. */
#define OTHERS "abcdefgh"
#define MEMBERS "xyz"

/* A feature has the tests `1` and `2`. The rule makes one of them fail. */
typedef struct {
  char feature;
  char test;         /* `!` if the run is impossible */
  guint from;        /* the first commit on which it holds */
  const char *after; /* only if all these ran before it; or NULL */
  const char *turns; /* whether it holds at each run of the feature, `y` or `n`; the last repeats */
  char unless_after; /* not if this feature ran before it */
} Rule;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that reads best. */
typedef struct {
  const char *name;
  guint commits;
  Rule rules[2];
  const char *expected; /* who is at fault and how, or `lands`; then the note */
  guint max_runs;       /* of test files; 0 for any number */
  const char *marked;   /* features with a flaky mark */
  const char *shown;    /* those that an earlier experiment has shown to be flaky */
  const char *red;
  const char *checks[4]; /* the one failure on each commit, or NULL */
  gboolean must_repeat;
  gboolean is_check_flaky;
} Case;

#define BREAKS "its own tests pass, but it breaks "
#define AFTER(key, others)                                                                         \
  "the tests of " key " pass alone, but fail after those of " others                               \
  ", which must leave something behind"
#define FLAKY "its tests are flaky: they both passed and failed on the same files: 1"
#define LINT "its own tests pass, but it fails the project’s checks: check"

static const Case cases[] = {
  { "clean", 3, .expected = "lands: 2 tests passed", .max_runs = 11 },
  { "own-fails", 1, { { 'x', '1', .from = 1 } }, .expected = "x failed: 1 of 2 tests failed" },
  { "own-cannot-run", 1, { { 'x', '!', .from = 1 } }, .expected = "x could-not-run: no runner" },
  { "own-fails-among-others",
    3,
    { { 'y', '1', .from = 2 } },
    .expected = "y failed: 1 of 2 tests failed" },

  { "regression", 1, { { 'h', '1', .from = 1 } }, .expected = "x failed: " BREAKS "h" },
  { "two-regressions",
    1,
    { { 'g', '1', .from = 1 }, { 'h', '2', .from = 1 } },
    .expected = "x failed: " BREAKS "g, h" },
  { "first-breaks", 3, { { 'c', '1', .from = 1 } }, .expected = "x failed: " BREAKS "c" },
  { "middle-breaks", 3, { { 'c', '1', .from = 2 } }, .expected = "y failed: " BREAKS "c" },
  { "last-breaks-member", 3, { { 'x', '1', .from = 3 } }, .expected = "z failed: " BREAKS "x" },
  { "stops-early", 1, { { 'a', '1', .from = 1 } }, "x failed: " BREAKS "a", .max_runs = 6 },

  { "old",
    3,
    { { 'a', '1', .from = 0 } },
    .expected = "lands: 2 tests passed; failing without this change too: a" },
  { "old-and-known",
    3,
    { { 'a', '1', .from = 0 } },
    "lands: 2 tests passed; failing without this change too: a",
    .max_runs = 12,
    .red = "a" },
  { "new-beside-old",
    3,
    { { 'a', '1', .from = 0 }, { 'a', '2', .from = 2 } },
    "y failed: " BREAKS "a",
    .red = "a" },
  { "old-hides-nothing",
    3,
    { { 'a', '1', .from = 0 }, { 'g', '1', .from = 3 } },
    .expected = "z failed: " BREAKS "g" },

  { "flake",
    3,
    { { 'b', '1', .turns = "yn" } },
    .expected = "lands: 2 tests passed; flaky, and passed when repeated: b" },
  { "flake-on-both-sides",
    1,
    { { 'a', '1', .turns = "yyn" } },
    .expected = "lands: 2 tests passed; flaky, and passed when repeated: a" },
  { "flake-that-looks-broken",
    1,
    { { 'a', '1', .turns = "ynyyyyn" } },
    .expected = "lands: 2 tests passed; flaky, and passed when repeated: a" },
  { "marked-gets-more-tries",
    1,
    { { 'a', '1', .turns = "ynyyyyyn" } },
    "lands: 2 tests passed; flaky, and passed when repeated: a",
    .marked = "a" },
  { "marked-can-be-broken",
    3,
    { { 'a', '1', .from = 2 } },
    "y failed: " BREAKS "a",
    .marked = "a" },
  { "flake-hides-nothing",
    3,
    { { 'a', '1', .turns = "yn" }, { 'h', '1', .from = 2 } },
    .expected = "y failed: " BREAKS "h" },
  { "own-flake", 3, { { 'y', '1', .turns = "yn" } }, .expected = "y flaky: " FLAKY },
  { "steady", 1, .expected = "lands: 2 tests passed", .max_runs = 18, .must_repeat = TRUE },
  { "marked-must-be-steady",
    1,
    { { 'x', '1', .turns = "nnnnnnnnnyn" } },
    "x flaky: " FLAKY,
    .marked = "x" },
  { "not-steady",
    1,
    { { 'x', '1', .turns = "nnnnnnnnnyn" } },
    "x flaky: " FLAKY,
    .must_repeat = TRUE },

  { "hiccup", 3, { { 'b', '!', .turns = "yn" } }, "lands: 2 tests passed", .max_runs = 13 },
  { "own-hiccup", 3, { { 'y', '!', .turns = "yn" } }, .expected = "lands: 2 tests passed" },
  { "long-hiccup",
    3,
    { { 'b', '!', .turns = "yyn" }, { 'y', '!', .turns = "yyn" } },
    .expected = "lands: 2 tests passed" },
  { "hiccup-hides-nothing",
    3,
    { { 'b', '!', .turns = "yn" }, { 'b', '1', .from = 2 } },
    .expected = "y failed: " BREAKS "b" },
  { "hiccup-among-repeats",
    1,
    { { 'x', '!', .turns = "nnnyn" } },
    "lands: 2 tests passed",
    .must_repeat = TRUE },

  { "trips-over-old",
    3,
    { { 'y', '1', 0, .after = "f" } },
    .expected = "y failed-tests: " AFTER ("y", "f") },
  { "trips-over-member",
    3,
    { { 'z', '1', 0, .after = "x" } },
    .expected = "z failed-tests: " AFTER ("z", "x") },
  { "makes-others-trip",
    3,
    { { 'g', '1', 2, .after = "c" } },
    .expected = "y failed: " BREAKS "g; " AFTER ("g", "c") },
  { "trips-over-two",
    1,
    { { 'e', '1', 1, .after = "cd" } },
    .expected = "x failed: " BREAKS "e; " AFTER ("e", "c, d") },
  { "marked-by-the-order",
    1,
    { { 'e', '1', 1, .after = "a" } },
    "x failed: " BREAKS "e; " AFTER ("e", "a"),
    .marked = "e" },
  { "flaky-and-tripped",
    3,
    { { 'e', '1', 2, .after = "a" } },
    "y failed: " BREAKS "e; " AFTER ("e", "a"),
    .shown = "e" },
  { "wavers-and-is-tripped",
    3,
    { { 'e', '1', .turns = "nnyn" }, { 'e', '1', 2, .after = "a" } },
    .expected = "y failed: " BREAKS "e; " AFTER ("e", "a") },
  { "needs-data-and-is-broken",
    3,
    { { 'g', '1', .unless_after = 'c' }, { 'g', '1', .from = 2 } },
    .expected = "y failed: " BREAKS "g" },
  { "needs-data-and-flakes",
    3,
    { { 'b', '2', .turns = "yn" }, { 'b', '1', .unless_after = 'a' } },
    .expected = "lands: 2 tests passed; flaky, and passed when repeated: b" },
  { "needs-data-and-is-old",
    3,
    { { 'g', '1', .unless_after = 'c' }, { 'g', '1', .from = 0 } },
    .expected = "lands: 2 tests passed; failing without this change too: g" },
  { "always-tripped",
    3,
    { { 'g', '1', 0, .after = "c" } },
    .expected = "lands: 2 tests passed; failing without this change too: g" },

  { "new-check-failure", 1, .expected = "x failed: " LINT,
    .checks = { "a.js: unused", "b.js: unused" } },
  { "check-broken-in-the-middle", 3, .expected = "y failed: " LINT,
    .checks = { NULL, NULL, "b.js", "b.js" } },
  { "check-runs-no-more", 1, .expected = "x failed: " LINT, .checks = { NULL, "not found" } },
  { "check-never-runs", 1,
    .expected = "lands: 2 tests passed; checks that proved nothing, since they time out or lack "
                "their program even without this change: check",
    .checks = { "not found", "not found" } },
  { "old-check-failure", 1,
    .expected = "lands: 2 tests passed; checks that already failed without this change: check",
    .checks = { "a.js: unused", "a.js: unused" } },
  { "flaky-check", 1, .expected = "lands: 2 tests passed", .checks = { NULL, "adds" },
    .is_check_flaky = TRUE },
};

typedef struct {
  const Case *story;
  char keys['z' + 1][2];
  TdadNode features['z' + 1];
  guint turns['z' + 1];
  guint n_runs;
  GPtrArray *run_lists;
} World;

static gboolean
holds (const World *world, const Rule *rule, guint at, const char *before)
{
  const char *turns = rule->turns != NULL ? rule->turns : "y";

  return at >= rule->from
         && (rule->unless_after == '\0' || strchr (before, rule->unless_after) == NULL)
         && (rule->after == NULL || strspn (rule->after, before) == strlen (rule->after))
         && turns[MIN (world->turns[(int)rule->feature], strlen (turns) - 1)] == 'y';
}

static TdadResult *
run_feature (World *world, char feature, guint at, const char *before)
{
  TdadResult *result = tdad_result_new ();

  for (int test = '1'; test <= '2'; test++) {
    gboolean fails = FALSE;

    for (const Rule *rule = world->story->rules; rule < world->story->rules + 2; rule++) {
      if (rule->feature != feature || !holds (world, rule, at, before))
        continue;
      fails |= rule->test == test;
      if (rule->test == '!')
        tdad_result_set_end (result, TDAD_RUN_IMPOSSIBLE, "no runner", NULL);
    }
    tdad_result_add_test (result, (char[]){ test, '\0' },
                          fails ? TDAD_TEST_FAILED : TDAD_TEST_PASSED);
  }
  world->turns[(int)feature]++;
  world->n_runs++;
  return result;
}

static GPtrArray *
run_tests (gpointer data, guint at, const char *const *keys, GHashTable *tolerated, GError **error)
{
  World *world = data;
  GPtrArray *runs = tdad_feature_runs_new ();
  g_autoptr (GString) before = g_string_new (NULL);
  TdadRunWatch watch = { tolerated, .n_all = g_strv_length ((GStrv)keys) };
  gboolean goes_on = TRUE;

  g_ptr_array_add (world->run_lists, runs);
  for (guint i = 0; keys[i] != NULL; i++) {
    const TdadNode *feature = &world->features[(int)keys[i][0]];
    TdadResult *result = goes_on ? run_feature (world, keys[i][0], at, before->str)
                                 : tdad_result_new_ended (TDAD_RUN_CANCELLED, "stopped", NULL);

    /* A commit has no tests of the features that come after it. */
    g_assert_cmpint ((guchar)keys[i][0], <, 'x' + (int)at);
    tdad_feature_runs_add_result (runs, feature, result);
    goes_on = goes_on && tdad_run_watch_take (feature, result, &watch);
    g_string_append (before, keys[i]);
  }
  return runs;
}

static GPtrArray *
run_checks (gpointer data, guint at, gboolean afresh, GError **error)
{
  const Case *story = ((World *)data)->story;
  const char *failure = afresh && story->is_check_flaky ? NULL : story->checks[at];
  GPtrArray *results = tdad_check_results_new ();
  TdadCheckResult check
      = { g_strdup ("check"),      story->is_check_flaky ? TDAD_CHECK_TEST : TDAD_CHECK_LINT,
          g_strdup ("make check"), g_ptr_array_new_with_free_func (g_free),
          g_strdup ("output"),     g_strcmp0 (failure, "not found") == 0 };

  if (failure != NULL)
    g_ptr_array_add (check.failures, g_strdup (failure));
  g_ptr_array_add (results, g_memdup2 (&check, sizeof check));
  return results;
}

static char *
describe (const TdadJudgement *judgement, const TdadCandidate *first)
{
  static const char *const ends[] = { [TDAD_GATE_FAILED] = "failed",
                                      [TDAD_GATE_FLAKY] = "flaky",
                                      [TDAD_GATE_COULD_NOT_RUN] = "could-not-run" };
  const TdadCandidate *culprit = judgement->culprit;
  g_autofree char *reason
      = culprit != NULL ? g_strdup (culprit->note) : tdad_judgement_describe (judgement, first);
  g_autofree char *note = tdad_reason_word (reason);

  if (culprit == NULL)
    return g_strconcat ("lands: ", note, NULL);
  g_assert_cmpint (culprit->failure == NULL, ==, culprit->end == TDAD_GATE_COULD_NOT_RUN);
  return g_strdup_printf ("%s %s%s: %s", culprit->key, ends[culprit->end],
                          culprit->faults_tests ? "-tests" : "", note);
}

static TdadCandidate *
make_member (const Case *story, const char *key)
{
  TdadCandidate *member = g_new0 (TdadCandidate, 1);

  member->key = g_strdup (key);
  member->seal = g_new0 (TdadSeal, 1);
  member->seal->files = g_hash_table_new (g_str_hash, g_str_equal);
  member->must_repeat = story->must_repeat;
  return member;
}

static void
test_case (gconstpointer data)
{
  static const TdadTester tester = { run_tests, run_checks };
  const Case *story = data;
  g_autoptr (GPtrArray) run_lists
      = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);
  g_autoptr (GPtrArray) members = tdad_candidates_new ();
  g_autoptr (GHashTable) reputations = tdad_reputations_new ();
  World world = { story, .run_lists = run_lists };
  const char *keys[sizeof OTHERS MEMBERS] = { NULL };
  g_auto (TdadJudgement) judgement = { 0 };

  for (guint i = 0; i < strlen (OTHERS) + story->commits; i++) {
    int letter = (guchar)(OTHERS MEMBERS)[i];

    world.keys[letter][0] = (char)letter;
    keys[i] = world.features[letter].key = world.keys[letter];
    tdad_reputations_get (reputations, keys[i])->is_failing = g_strcmp0 (story->red, keys[i]) == 0;
    tdad_reputations_get (reputations, keys[i])->is_marked_flaky
        = g_strcmp0 (story->marked, keys[i]) == 0;
    tdad_reputations_get (reputations, keys[i])->is_shown_flaky
        = g_strcmp0 (story->shown, keys[i]) == 0;
    if (i >= strlen (OTHERS))
      g_ptr_array_add (members, make_member (story, keys[i]));
  }
  g_assert_true (tdad_judge_landing (
      &judgement, &(TdadJudgeRequest){ members, keys, reputations, &tester, &world, TRUE }, NULL));

  g_autofree char *outcome = describe (&judgement, members->pdata[0]);
  g_assert_cmpstr (outcome, ==, story->expected);
  g_assert_cmpuint (judgement.flaky->len > 0, >=, strstr (outcome, "flaky") != NULL);
  g_assert_true (judgement.flaky->len == 0 || story->rules[0].test != '!');
  g_assert_true (judgement.flaky->len == 0 || story->rules[0].turns != NULL);
  if (story->max_runs > 0)
    g_assert_cmpuint (world.n_runs, <=, story->max_runs);
  for (guint i = 0; i < members->len; i++)
    g_assert_true (members->pdata[i] == judgement.culprit
                   || ((TdadCandidate *)members->pdata[i])->end == TDAD_GATE_WAITING);
  for (guint i = 0; judgement.culprit == NULL && i < strlen (OTHERS) + story->commits; i++)
    g_assert_cmpint (((TdadFeatureRun *)judgement.runs->pdata[i])->result->end, ==,
                     TDAD_RUN_COMPLETE);
}

typedef struct {
  guint first_bad;
  guint tries;
} History;

static gboolean
is_bad (gpointer data, guint at)
{
  ((History *)data)->tries++;
  return at >= ((History *)data)->first_bad;
}

static void
test_bisect (void)
{
  for (guint count = 1; count <= 33; count++)
    for (guint first_bad = 1; first_bad <= count; first_bad++) {
      History history = { first_bad, 0 };

      g_assert_cmpuint (tdad_bisect (0, count, is_bad, &history), ==, first_bad);
      g_assert_cmpuint (history.tries, <=, g_bit_storage (count));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = g_strconcat ("/judgement/", cases[i].name, NULL);
    g_test_add_data_func (path, &cases[i], test_case);
  }
  g_test_add_func ("/judgement/bisect", test_bisect);
  return g_test_run ();
}
