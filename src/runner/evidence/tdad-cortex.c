#include "runner/evidence/tdad-cortex.h"

#include "base/tdad-path.h"
#include "project/tdad-project.h"
#include "runner/evidence/tdad-build-output.h"
#include "runner/evidence/tdad-lines.h"
#include "runner/evidence/tdad-relevance.h"
#include "stack/tdad-file-role.h"

#define MAX_FILES 30
/* Measuring reads every executed file, and no packet shows more failures of a feature. */
#define MAX_MEASURED_TESTS 20

/* A file's score is its relevance, from 0 to 1, plus the base, times the factors that apply. They
 * were chosen on the known bugs of docs/benchmarks.md. */
#define BASE_SCORE 0.2
#define CHANGE_RAN_FACTOR 10
#define CHANGED_FILE_FACTOR 2
#define ONLY_FAILING_FACTOR 3 /* if no passing test reached any of its lines; less for a part */
#define STACK_FACTOR 8.0      /* divided by the frame's depth */
#define ONLY_LOADED_FACTOR 0.6

/* What the tests that passed have executed. */
typedef struct {
  GHashTable *lines; /* by file */
  gboolean in_browser;
  gboolean elsewhere;
} Passing;

/* What all of a feature's failing tests say of one file. */
typedef struct {
  double ran;       /* the share of them that ran any of it */
  double called;    /* the share that called into it */
  double relevance; /* their mean */
} Tally;

typedef struct {
  TdadExecutedFile *executed;
  gboolean has_thrown; /* the app's innermost frame is in it */
  double score;
} Suspect;

static gboolean
is_dependency (const char *path)
{
  static const char *const folders[]
      = { "node_modules", "site-packages", "dist-packages", ".venv", ".yarn", NULL };
  g_auto (GStrv) parts = g_strsplit (path, "/", -1);

  for (char **part = parts; *part != NULL; part++)
    if (g_strv_contains (folders, *part))
      return TRUE;
  return FALSE;
}

/* Makes *@file relative, and says whether it is one of the project's own. */
static gboolean
settle_path (const char *root, char **file)
{
  const char *below = tdad_path_is_within (*file, root) && !g_str_equal (*file, root)
                          ? *file + strlen (root) + 1
                          : *file;
  g_autofree char *path = below[0] != '/' ? tdad_path_normalize (below) : NULL;

  if (path == NULL || path[0] == '\0' || is_dependency (path) || g_str_has_prefix (path, "node:"))
    return FALSE;
  g_free (*file);
  *file = g_steal_pointer (&path);
  return TRUE;
}

static void
keep_own_files (const char *root, TdadCapture *capture)
{
  for (guint i = capture->frames->len; i-- > 0;)
    if (!settle_path (root, &((TdadFrame *)capture->frames->pdata[i])->file))
      g_ptr_array_remove_index (capture->frames, i);
  for (guint i = capture->executed->len; i-- > 0;) {
    TdadExecutedFile *executed = capture->executed->pdata[i];

    if (!settle_path (root, &executed->file) || tdad_path_is_within (executed->file, TDAD_FOLDER))
      g_ptr_array_remove_index (capture->executed, i);
  }
}

/* A test and its helpers are always in its stack, and are not what the fixer may change. */
static void
mark_stack (TdadCapture *capture)
{
  for (guint i = capture->frames->len; i-- > 0;) {
    const TdadFrame *frame = capture->frames->pdata[i];

    if (!tdad_path_is_test_side (frame->file))
      tdad_capture_ensure_executed (capture, frame->file)->stack_line = frame->line;
  }
}

static void
note_passing (Passing *passing, TdadCapture *capture)
{
  for (guint i = 0; i < capture->executed->len; i++) {
    const TdadExecutedFile *executed = capture->executed->pdata[i];

    if (!g_hash_table_contains (passing->lines, executed->file))
      g_hash_table_insert (passing->lines, g_strdup (executed->file), tdad_lines_new ());
    tdad_lines_add_all (g_hash_table_lookup (passing->lines, executed->file), executed->lines);
    passing->in_browser |= executed->in_browser;
    passing->elsewhere |= !executed->in_browser;
  }
  g_ptr_array_set_size (capture->executed, 0);
}

static gboolean
used_browser (const TdadCapture *capture)
{
  for (guint i = 0; i < capture->executed->len; i++)
    if (((TdadExecutedFile *)capture->executed->pdata[i])->in_browser)
      return TRUE;
  return FALSE;
}

static void
mark_only_failing (const Passing *passing, TdadCapture *capture)
{
  /* Beside API tests, all that a page does as it loads would stand out, in the server too. */
  gboolean has_contrast = used_browser (capture) ? passing->in_browser : passing->elsewhere;

  for (guint i = 0; has_contrast && i < capture->executed->len; i++) {
    TdadExecutedFile *executed = capture->executed->pdata[i];

    /* A server loads a file once, for all tests. */
    if (executed->only_loaded && !executed->in_browser)
      continue;
    g_array_unref (executed->only_failing);
    executed->only_failing
        = tdad_lines_subtract (tdad_executed_file_get_main_lines (executed),
                               g_hash_table_lookup (passing->lines, executed->file));
  }
}

/* @relevance is NULL for a test that was not measured. */
static void
add_to_tallies (GHashTable *tallies, const TdadCapture *capture, const double *relevance,
                guint n_failures)
{
  for (guint i = 0; i < capture->executed->len; i++) {
    const TdadExecutedFile *executed = capture->executed->pdata[i];

    if (!g_hash_table_contains (tallies, executed->file))
      g_hash_table_insert (tallies, g_strdup (executed->file), g_new0 (Tally, 1));

    Tally *tally = g_hash_table_lookup (tallies, executed->file);
    tally->ran += 1.0 / n_failures;
    tally->called += executed->only_loaded ? 0 : 1.0 / n_failures;
    tally->relevance += relevance != NULL ? relevance[i] / MIN (n_failures, MAX_MEASURED_TESTS) : 0;
  }
}

/* Its innermost place among the app's frames, from 1; 0 if it has none. */
static guint
find_depth (const TdadCapture *capture, const TdadExecutedFile *executed)
{
  guint depth = 0;

  for (guint i = 0; executed->stack_line > 0 && i < capture->frames->len; i++) {
    const TdadFrame *frame = capture->frames->pdata[i];

    depth += !tdad_path_is_test_side (frame->file);
    if (g_str_equal (frame->file, executed->file))
      break;
  }
  return depth;
}

/* The failures of one feature mostly have one cause. So the words of the other failures weigh as
 * much as this test's. A file that few of them ran is less likely, unless this test has its own
 * clue to that file. */
static double
score (const TdadExecutedFile *executed, const Tally *tally, double relevance, guint depth)
{
  g_autoptr (GArray) changed_and_run = tdad_executed_file_dup_changed_and_run (executed);
  gboolean has_own_clue = depth > 0 || executed->only_failing->len > 0;
  double witnesses = has_own_clue ? 1 : executed->only_loaded ? tally->ran : tally->called;
  double only_failing_share
      = (double)tdad_lines_count (executed->only_failing)
        / MAX (tdad_lines_count (tdad_executed_file_get_main_lines (executed)), 1);
  double total = (BASE_SCORE + (relevance + tally->relevance) / 2) * witnesses * witnesses;

  total *= 1 + (ONLY_FAILING_FACTOR - 1) * only_failing_share;
  if (executed->changed->len > 0)
    total *= changed_and_run->len > 0 ? CHANGE_RAN_FACTOR : CHANGED_FILE_FACTOR;
  if (depth > 0)
    total *= 1 + STACK_FACTOR / depth;
  if (executed->only_loaded)
    total *= ONLY_LOADED_FACTOR;
  return tdad_path_is_test_side (executed->file) ? 0 : total;
}

static int
compare_suspects (gconstpointer left, gconstpointer right)
{
  const Suspect *a = left;
  const Suspect *b = right;

  if (a->has_thrown != b->has_thrown)
    return b->has_thrown - a->has_thrown;
  if (a->score != b->score)
    return a->score > b->score ? -1 : 1;
  return strcmp (a->executed->file, b->executed->file);
}

static void
sort_files (GHashTable *tallies, TdadCapture *capture, const double *relevance)
{
  GPtrArray *files = capture->executed;
  g_autoptr (GArray) suspects = g_array_new (FALSE, FALSE, sizeof (Suspect));

  for (guint i = 0; i < files->len; i++) {
    TdadExecutedFile *executed = files->pdata[i];
    const Tally *tally = g_hash_table_lookup (tallies, executed->file);
    guint depth = find_depth (capture, executed);
    Suspect suspect = { executed, depth == 1,
                        score (executed, tally, relevance != NULL ? relevance[i] : 0, depth) };

    g_array_append_val (suspects, suspect);
  }
  g_array_sort (suspects, compare_suspects);
  for (guint i = 0; i < files->len; i++)
    files->pdata[i] = g_array_index (suspects, Suspect, i).executed;
}

static void
rank (const char *root, const Passing *passing, TdadBuildOutput *build, const TdadResult *result)
{
  g_autoptr (GPtrArray) failures = g_ptr_array_new ();
  g_autoptr (GPtrArray) relevances = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) tallies = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < result->tests->len; i++) {
    TdadTestResult *test = result->tests->pdata[i];

    if (test->outcome != TDAD_TEST_PASSED && test->capture.executed->len > 0)
      g_ptr_array_add (failures, test);
  }
  for (guint i = 0; i < failures->len; i++) {
    TdadTestResult *test = failures->pdata[i];

    mark_only_failing (passing, &test->capture);
    g_ptr_array_add (relevances,
                     i < MAX_MEASURED_TESTS ? tdad_relevance_measure (root, test) : NULL);
    add_to_tallies (tallies, &test->capture, relevances->pdata[i], failures->len);
  }
  for (guint i = 0; i < failures->len; i++) {
    TdadTestResult *test = failures->pdata[i];

    sort_files (tallies, &test->capture, relevances->pdata[i]);
    tdad_build_output_replace (build, test);
    g_ptr_array_set_size (test->capture.executed, MIN (test->capture.executed->len, MAX_FILES));
  }
}

void
tdad_cortex_keep_own_files (const char *root, GPtrArray *results)
{
  for (guint i = 0; i < results->len; i++) {
    const TdadResult *result = results->pdata[i];

    for (guint j = 0; j < result->tests->len; j++) {
      TdadTestResult *test = result->tests->pdata[j];

      keep_own_files (root, &test->capture);
      mark_stack (&test->capture);
    }
  }
}

void
tdad_cortex_rank (const char *root, GPtrArray *results)
{
  g_autoptr (GHashTable) lines
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
  g_autoptr (TdadBuildOutput) build = tdad_build_output_new (root);
  Passing passing = { .lines = lines };

  for (guint i = 0; i < results->len; i++) {
    const TdadResult *result = results->pdata[i];

    for (guint j = 0; j < result->tests->len; j++) {
      TdadTestResult *test = result->tests->pdata[j];

      if (test->outcome == TDAD_TEST_PASSED)
        note_passing (&passing, &test->capture);
    }
  }
  for (guint i = 0; i < results->len; i++)
    rank (root, &passing, build, results->pdata[i]);
}
