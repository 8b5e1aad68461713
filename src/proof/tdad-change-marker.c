#include "proof/tdad-change-marker.h"

#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "git/tdad-git.h"
#include "proof/tdad-changes-since.h"
#include "store/history/tdad-history-tests.h"

/* The state of the project in which some tests last passed. */
typedef struct {
  char *commit;      /* NULL without git */
  GHashTable *lines; /* by changed path; NULL until git is asked for that file's lines */
} Baseline;

struct TdadChangeMarker {
  const char *home;
  const TdadProject *project;
  GHashTable *baselines; /* by the check's id, or 0 for HEAD */
};

static void
free_lines (gpointer lines)
{
  if (lines != NULL)
    g_array_unref (lines);
}

static void
free_baseline (gpointer data)
{
  Baseline *baseline = data;

  g_free (baseline->commit);
  g_hash_table_unref (baseline->lines);
  g_free (baseline);
}

TdadChangeMarker *
tdad_change_marker_new (const char *home, const TdadProject *project)
{
  TdadChangeMarker *self = g_new0 (TdadChangeMarker, 1);

  self->home = home;
  self->project = project;
  self->baselines = g_hash_table_new_full (NULL, NULL, NULL, free_baseline);
  return self;
}

void
tdad_change_marker_free (TdadChangeMarker *self)
{
  g_hash_table_unref (self->baselines);
  g_free (self);
}

/* @pass is NULL for a test that never passed. */
static Baseline *
new_baseline (const TdadProject *project, JsonObject *pass)
{
  const char *edits_text = tdad_json_get_string (pass, "edits");
  g_autoptr (JsonObject) edits = edits_text != NULL ? tdad_json_parse (edits_text, NULL) : NULL;
  g_autofree char *commit = pass != NULL ? g_strdup (tdad_json_get_string (pass, "commit"))
                                         : tdad_git_resolve (project->root, "HEAD");
  TdadChanges *changes = tdad_changes_since (project->root, project, commit, edits);
  Baseline *baseline = g_new0 (Baseline, 1);

  baseline->commit = g_strdup (changes->commit);
  baseline->lines = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_lines);
  for (guint i = 0; i < changes->paths->len; i++)
    g_hash_table_insert (baseline->lines, g_strdup (changes->paths->pdata[i]), NULL);
  tdad_changes_free (changes);
  return baseline;
}

static Baseline *
get_baseline (TdadChangeMarker *self, const char *key, const char *title)
{
  g_autoptr (JsonObject) pass = tdad_history_read_last_pass (self->home, key, title);
  gpointer check = GINT_TO_POINTER ((int)tdad_json_get_number (pass, "id", 0));

  if (!g_hash_table_contains (self->baselines, check))
    g_hash_table_insert (self->baselines, check, new_baseline (self->project, pass));
  return g_hash_table_lookup (self->baselines, check);
}

/* Where lines were only removed, the two around the gap stand for them. */
static void
add_hunks (GArray *lines, const char *diff)
{
  for (const char *hunk = diff; (hunk = strstr (hunk, "\n@@ -")) != NULL; hunk++) {
    char *end = NULL;
    guint first = strtoul (hunk + strcspn (hunk, "+"), &end, 10);
    guint count = *end == ',' ? strtoul (end + 1, NULL, 10) : 1;

    tdad_lines_add (lines, MAX (first, 1), count > 0 ? first + count - 1 : first + 1);
  }
}

static void
add_whole_file (GArray *lines, const char *root, const char *path)
{
  g_autofree char *text = tdad_file_read_text (root, path, NULL);
  guint count = 1;

  for (const char *p = text; p != NULL && (p = strchr (p, '\n')) != NULL; p++)
    count++;
  tdad_lines_add (lines, 1, count);
}

static GArray *
find_changed_lines (const char *root, const char *commit, const char *path)
{
  g_autofree char *literal = g_strconcat (":(literal)", path, NULL);
  g_autofree char *diff = tdad_git_run (root, NULL, "diff-index", "--patch", "--unified=0",
                                        "--ignore-space-change", commit, "--", literal, NULL);
  GArray *lines = tdad_lines_new ();

  if (!tdad_git_is_tracked (root, path))
    add_whole_file (lines, root, path);
  else if (diff != NULL)
    add_hunks (lines, diff);
  return lines;
}

void
tdad_change_marker_mark (const TdadNode *feature, TdadTestResult *test, gpointer data)
{
  TdadChangeMarker *self = data;
  GPtrArray *files = test->capture.executed;
  Baseline *baseline = files->len > 0 ? get_baseline (self, feature->key, test->title) : NULL;

  for (guint i = 0; i < files->len; i++) {
    TdadExecutedFile *executed = files->pdata[i];
    gpointer lines = NULL;

    if (!g_hash_table_lookup_extended (baseline->lines, executed->file, NULL, &lines))
      continue;
    if (lines == NULL) {
      lines = find_changed_lines (self->project->root, baseline->commit, executed->file);
      g_hash_table_insert (baseline->lines, g_strdup (executed->file), lines);
    }
    tdad_lines_add_all (executed->changed, lines);
  }
}
