#include "runner/evidence/tdad-build-output.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "git/tdad-untracked.h"
#include "runner/evidence/tdad-relevance.h"
#include "stack/tdad-file-role.h"

#define MINIFIED_BYTES_PER_LINE 250
#define MAX_SOURCES 3000
#define MAX_GUESSES_PER_BUNDLE 3
#define MAX_BUILT_FILES_KEPT 2

typedef enum {
  UNKNOWN,
  SOURCE,
  GENERATED, /* git ignores it, and nothing else says that the app is built into it */
  BUILT,
} Kind;

struct TdadBuildOutput {
  char *root;
  GHashTable *tracked; /* these two are NULL until they are needed, and empty without git */
  GHashTable *untracked;
  GHashTable *kinds;  /* by path */
  GPtrArray *sources; /* the scripts that a build may start from */
  GPtrArray *words;   /* of each of those */
};

TdadBuildOutput *
tdad_build_output_new (const char *root)
{
  TdadBuildOutput *self = g_new0 (TdadBuildOutput, 1);

  self->root = g_strdup (root);
  self->kinds = tdad_text_set_new ();
  return self;
}

void
tdad_build_output_free (TdadBuildOutput *self)
{
  g_free (self->root);
  g_clear_pointer (&self->tracked, g_hash_table_unref);
  g_clear_pointer (&self->untracked, g_hash_table_unref);
  g_hash_table_unref (self->kinds);
  g_clear_pointer (&self->sources, g_ptr_array_unref);
  g_clear_pointer (&self->words, g_ptr_array_unref);
  g_free (self);
}

/* Telling build output from source */

/* Takes @paths, which is NULL without a repository. */
static GHashTable *
to_set (GPtrArray *paths)
{
  g_autoptr (GPtrArray) owned = paths;
  GHashTable *set = tdad_text_set_new ();

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    g_hash_table_add (set, g_strdup (paths->pdata[i]));
  return set;
}

static GHashTable *
get_tracked (TdadBuildOutput *self)
{
  if (self->tracked == NULL)
    self->tracked = to_set (tdad_git_list_tracked (self->root, NULL, NULL));
  return self->tracked;
}

static GHashTable *
get_untracked (TdadBuildOutput *self)
{
  if (self->untracked == NULL)
    self->untracked = to_set (tdad_git_list_untracked (self->root, FALSE, NULL));
  return self->untracked;
}

/* git lists a nested repository in the place of its files. */
static gboolean
is_listed (GHashTable *files, const char *path)
{
  g_autofree char *rest = g_strdup (path);

  for (char *slash; !g_hash_table_contains (files, rest); slash[slash[1] != '\0'] = '\0')
    if ((slash = strrchr (rest, '/')) == NULL)
      return FALSE;
  return TRUE;
}

static gboolean
is_script (const char *path)
{
  return g_regex_match_simple ("\\.([cm]?[jt]sx?|vue|svelte|astro)$", path, G_REGEX_RAW, 0);
}

static gboolean
is_minified (const char *root, const char *path)
{
  g_autofree char *text
      = g_str_has_suffix (path, "js") ? tdad_file_read_text (root, path, NULL) : NULL;
  gsize lines = 1;

  if (text == NULL)
    return FALSE;
  for (const char *p = g_strchomp (text); (p = strchr (p, '\n')) != NULL; p++)
    lines++;
  return strlen (text) / lines > MINIFIED_BYTES_PER_LINE;
}

static Kind
find_kind (TdadBuildOutput *self, const char *path)
{
  gboolean is_tracked = is_listed (get_tracked (self), path);

  /* A folder called `build` that git tracks may well hold source. */
  if ((tdad_path_is_foreign (path)
       && (!is_tracked || g_regex_match_simple ("(^|/)dist/", path, G_REGEX_RAW, 0)))
      || is_minified (self->root, path))
    return BUILT;
  return is_tracked || is_listed (get_untracked (self), path)
                 || g_hash_table_size (self->tracked) + g_hash_table_size (self->untracked) == 0
             ? SOURCE
             : GENERATED;
}

static Kind
get_kind (TdadBuildOutput *self, const char *path)
{
  Kind kind = GPOINTER_TO_UINT (g_hash_table_lookup (self->kinds, path));

  if (kind == UNKNOWN) {
    kind = find_kind (self, path);
    g_hash_table_insert (self->kinds, g_strdup (path), GUINT_TO_POINTER (kind));
  }
  return kind;
}

/* Guessing the source */

static void
ensure_sources (TdadBuildOutput *self)
{
  GHashTable *sets[] = { get_tracked (self), get_untracked (self) };

  if (self->sources != NULL)
    return;
  self->sources = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < G_N_ELEMENTS (sets); i++) {
    g_autoptr (GPtrArray) paths = tdad_text_set_list (sets[i]);

    for (guint j = 0; j < paths->len && self->sources->len < MAX_SOURCES; j++) {
      const char *path = paths->pdata[j];

      if (is_script (path) && !tdad_path_is_foreign (path) && !tdad_path_is_test_side (path)
          && !tdad_path_is_config (path))
        g_ptr_array_add (self->sources, g_strdup (path));
    }
  }
}

/* How many names the two paths end with alike, their last endings aside. */
static guint
count_common_names (const char *first, const char *second)
{
  const char *a = strrchr (first, '.');
  const char *b = strrchr (second, '.');
  guint count = 0;

  while (a > first && b > second && a[-1] == b[-1]) {
    a--;
    b--;
    count += (a == first || a[-1] == '/') && (b == second || b[-1] == '/');
  }
  return count;
}

static gboolean
has_row (GPtrArray *rows, const char *file)
{
  for (guint i = 0; i < rows->len; i++)
    if (g_str_equal (((TdadExecutedFile *)rows->pdata[i])->file, file))
      return TRUE;
  return FALSE;
}

/* A compiler writes `dist/cart/total.js` for `src/cart/total.ts`. */
static const char *
find_namesake (TdadBuildOutput *self, const TdadCapture *capture, const char *built)
{
  const char *best = NULL;
  guint most = 0;

  if (!is_script (built) || is_minified (self->root, built))
    return NULL;
  ensure_sources (self);
  for (guint i = 0; i < self->sources->len; i++) {
    const char *source = self->sources->pdata[i];
    guint count = count_common_names (built, source);

    if (count > most && !has_row (capture->executed, source)) {
      most = count;
      best = source;
    }
  }
  return best;
}

static void
add_guess (TdadCapture *rows, const char *file)
{
  tdad_capture_ensure_executed (rows, file)->origin = TDAD_EXECUTED_GUESSED;
}

/* A bundle has no namesake, so take the sources that share the most words with the failure. */
static void
guess_by_words (TdadBuildOutput *self, const TdadTestResult *test, TdadCapture *rows)
{
  ensure_sources (self);
  if (self->words == NULL) {
    self->words = g_ptr_array_new_with_free_func ((GDestroyNotify)g_hash_table_unref);
    for (guint i = 0; i < self->sources->len; i++)
      g_ptr_array_add (self->words,
                       tdad_relevance_read_words (self->root, self->sources->pdata[i]));
  }

  g_autofree double *scores = tdad_relevance_measure_words (self->root, test, self->words);
  for (guint added = 0; added < MAX_GUESSES_PER_BUNDLE;) {
    guint best = self->sources->len; /* whose score is 0 */

    for (guint i = 0; i < self->sources->len; i++)
      best = scores[i] > scores[best] ? i : best;
    if (best == self->sources->len)
      return;
    scores[best] = 0;

    const char *file = self->sources->pdata[best];
    if (!has_row (test->capture.executed, file) && get_kind (self, file) == SOURCE) {
      add_guess (rows, file);
      added++;
    }
  }
}

static gboolean
has_called_source (TdadBuildOutput *self, GPtrArray *rows)
{
  for (guint i = 0; i < rows->len; i++) {
    const TdadExecutedFile *row = rows->pdata[i];

    if (!row->only_loaded && get_kind (self, row->file) == SOURCE)
      return TRUE;
  }
  return FALSE;
}

/* Beside sources that were mapped, a hidden folder such as `.next` holds only a framework's glue.
 */
static gboolean
is_glue (const char *path, gboolean has_source)
{
  return (has_source && (path[0] == '.' || strstr (path, "/.") != NULL))
         || g_regex_match_simple ("(^|/)vendor\\b", path, G_REGEX_RAW, 0);
}

static void
copy_row (TdadCapture *rows, const TdadExecutedFile *row, TdadExecutedOrigin origin)
{
  TdadExecutedFile *copy = tdad_capture_ensure_executed (rows, row->file);

  tdad_lines_add_all (copy->lines, row->lines);
  tdad_lines_add_all (copy->called, row->called);
  tdad_lines_add_all (copy->changed, row->changed);
  tdad_lines_add_all (copy->only_failing, row->only_failing);
  copy->in_browser = row->in_browser;
  copy->only_loaded = row->only_loaded;
  copy->stack_line = row->stack_line;
  copy->origin = origin;
}

void
tdad_build_output_replace (TdadBuildOutput *self, TdadTestResult *test)
{
  GPtrArray *ranked = test->capture.executed;
  g_autoptr (GPtrArray) unmapped = g_ptr_array_new ();
  gboolean has_source = has_called_source (self, ranked);
  gboolean has_guessed_by_words = FALSE;
  TdadCapture rows;

  tdad_capture_init (&rows);
  for (guint i = 0; i < ranked->len; i++) {
    TdadExecutedFile *row = ranked->pdata[i];
    Kind kind = get_kind (self, row->file);

    if (kind == SOURCE)
      copy_row (&rows, row, TDAD_EXECUTED_SOURCE);
    if (kind == SOURCE || is_glue (row->file, has_source))
      continue;

    const char *namesake = find_namesake (self, &test->capture, row->file);
    gboolean is_bundle = namesake == NULL && kind == BUILT && is_script (row->file);
    if (namesake != NULL)
      add_guess (&rows, namesake);
    if (is_bundle && !has_guessed_by_words)
      guess_by_words (self, test, &rows);
    has_guessed_by_words |= is_bundle;
    if (namesake != NULL || is_bundle)
      g_ptr_array_add (unmapped, row);
  }
  for (guint i = 0; i < MIN (unmapped->len, MAX_BUILT_FILES_KEPT); i++)
    copy_row (&rows, unmapped->pdata[i], TDAD_EXECUTED_BUILT);

  test->capture.executed = rows.executed;
  rows.executed = ranked;
  tdad_capture_clear (&rows);
}
