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

/* What the tests that passed have executed. */
typedef struct {
  GHashTable *lines; /* by file */
  gboolean in_browser;
  gboolean elsewhere;
} Passing;

typedef struct {
  TdadExecutedFile *executed;
  gboolean has_run_change;
  guint frame; /* its first place in the stack */
  gboolean stands_out;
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

static void
mark_lines (const Passing *passing, TdadCapture *capture)
{
  for (guint i = 0; i < capture->executed->len; i++) {
    TdadExecutedFile *executed = capture->executed->pdata[i];

    g_array_unref (executed->only_failing);
    /* A server loads a file once, for all tests. */
    executed->only_failing
        = executed->only_loaded && !executed->in_browser
              ? tdad_lines_new ()
              : tdad_lines_subtract (tdad_executed_file_get_main_lines (executed),
                                     g_hash_table_lookup (passing->lines, executed->file));
  }
}

static guint
find_frame (const TdadCapture *capture, const char *file)
{
  for (guint i = 0; i < capture->frames->len; i++)
    if (g_str_equal (((TdadFrame *)capture->frames->pdata[i])->file, file))
      return i;
  return G_MAXUINT;
}

/* How many of a feature's failing tests executed each file. */
static GHashTable *
count_witnesses (GPtrArray *failures)
{
  GHashTable *counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < failures->len; i++) {
    GPtrArray *files = ((TdadTestResult *)failures->pdata[i])->capture.executed;

    for (guint j = 0; j < files->len; j++) {
      const char *file = ((TdadExecutedFile *)files->pdata[j])->file;
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, file));

      g_hash_table_insert (counts, g_strdup (file), GUINT_TO_POINTER (count + 1));
    }
  }
  return counts;
}

static gboolean
used_browser (const TdadCapture *capture)
{
  for (guint i = 0; i < capture->executed->len; i++)
    if (((TdadExecutedFile *)capture->executed->pdata[i])->in_browser)
      return TRUE;
  return FALSE;
}

/* Beside API tests, all that a page does as it loads would stand out, in the server too. */
static gboolean
has_contrast (const Passing *passing, const TdadCapture *capture)
{
  return used_browser (capture) ? passing->in_browser : passing->elsewhere;
}

static Suspect
weigh (const Passing *passing, GHashTable *witnesses, const TdadCapture *capture,
       TdadExecutedFile *executed, double relevance)
{
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (witnesses, executed->file));
  g_autoptr (GArray) changed = tdad_executed_file_dup_changed_and_run (executed);

  return (Suspect){
    .executed = executed,
    .has_run_change = changed->len > 0,
    .frame = find_frame (capture, executed->file),
    .stands_out = has_contrast (passing, capture) && executed->only_failing->len > 0,
    .score = (1 + relevance) * count * count * (executed->only_loaded ? 0.7 : 1),
  };
}

static int
compare_suspects (gconstpointer left, gconstpointer right)
{
  const Suspect *a = left;
  const Suspect *b = right;

  if (a->frame != b->frame)
    return a->frame < b->frame ? -1 : 1;
  if (a->has_run_change != b->has_run_change)
    return b->has_run_change - a->has_run_change;
  if (a->stands_out != b->stands_out)
    return b->stands_out - a->stands_out;
  if (a->score != b->score)
    return a->score > b->score ? -1 : 1;
  return strcmp (a->executed->file, b->executed->file);
}

/* @relevance may be NULL. */
static void
sort_files (const Passing *passing, GHashTable *witnesses, TdadCapture *capture,
            const double *relevance)
{
  GPtrArray *files = capture->executed;
  g_autoptr (GArray) suspects = g_array_new (FALSE, FALSE, sizeof (Suspect));

  for (guint i = 0; i < files->len; i++) {
    Suspect suspect = weigh (passing, witnesses, capture, files->pdata[i],
                             relevance != NULL ? relevance[i] : 0);
    g_array_append_val (suspects, suspect);
  }
  g_array_sort (suspects, compare_suspects);
  for (guint i = 0; i < files->len; i++) {
    const Suspect *suspect = &g_array_index (suspects, Suspect, i);

    files->pdata[i] = suspect->executed;
    if (!suspect->stands_out)
      g_array_set_size (suspect->executed->only_failing, 0);
  }
}

static void
rank (const char *root, const Passing *passing, TdadBuildOutput *build, const TdadResult *result)
{
  g_autoptr (GPtrArray) failures = g_ptr_array_new ();

  for (guint i = 0; i < result->tests->len; i++) {
    TdadTestResult *test = result->tests->pdata[i];

    if (test->outcome != TDAD_TEST_PASSED) {
      mark_lines (passing, &test->capture);
      g_ptr_array_add (failures, test);
    }
  }

  g_autoptr (GHashTable) witnesses = count_witnesses (failures);
  for (guint i = 0; i < failures->len; i++) {
    TdadTestResult *test = failures->pdata[i];
    g_autofree double *relevance
        = i < MAX_MEASURED_TESTS ? tdad_relevance_measure (root, test) : NULL;

    sort_files (passing, witnesses, &test->capture, relevance);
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
