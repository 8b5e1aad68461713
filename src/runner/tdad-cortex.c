#include "runner/tdad-cortex.h"

#include "base/tdad-path.h"
#include "project/tdad-project.h"
#include "runner/tdad-lines.h"

#define MAX_FILES 30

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

static void
note_passing (GHashTable *passing, TdadCapture *capture)
{
  for (guint i = 0; i < capture->executed->len; i++) {
    const TdadExecutedFile *executed = capture->executed->pdata[i];

    if (!g_hash_table_contains (passing, executed->file))
      g_hash_table_insert (passing, g_strdup (executed->file), tdad_lines_new ());
    tdad_lines_add_all (g_hash_table_lookup (passing, executed->file), executed->lines);
  }
  g_ptr_array_set_size (capture->executed, 0);
}

static guint
find_frame (const TdadCapture *capture, const char *file)
{
  for (guint i = 0; i < capture->frames->len; i++)
    if (g_str_equal (((TdadFrame *)capture->frames->pdata[i])->file, file))
      return i;
  return G_MAXUINT;
}

static int
compare_files (gconstpointer left, gconstpointer right, gpointer capture)
{
  const TdadExecutedFile *a = *(TdadExecutedFile *const *)left;
  const TdadExecutedFile *b = *(TdadExecutedFile *const *)right;
  guint frame_a = find_frame (capture, a->file);
  guint frame_b = find_frame (capture, b->file);

  if (frame_a != frame_b)
    return frame_a < frame_b ? -1 : 1;
  return (int)tdad_lines_count (b->only_failing) - (int)tdad_lines_count (a->only_failing);
}

static void
rank (GHashTable *passing, TdadCapture *capture)
{
  for (guint i = capture->frames->len; i-- > 0;) {
    const TdadFrame *frame = capture->frames->pdata[i];

    if (!tdad_path_is_within (frame->file, TDAD_FOLDER))
      tdad_capture_ensure_executed (capture, frame->file)->stack_line = frame->line;
  }
  for (guint i = 0; i < capture->executed->len; i++) {
    TdadExecutedFile *executed = capture->executed->pdata[i];

    g_array_unref (executed->only_failing);
    executed->only_failing
        = tdad_lines_subtract (executed->lines, g_hash_table_lookup (passing, executed->file));
  }
  g_ptr_array_sort_with_data (capture->executed, compare_files, capture);
  g_ptr_array_set_size (capture->executed, MIN (capture->executed->len, MAX_FILES));
}

void
tdad_cortex_rank (const char *root, GPtrArray *results)
{
  g_autoptr (GHashTable) passing
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
  g_autoptr (GPtrArray) failing = g_ptr_array_new ();

  for (guint i = 0; i < results->len; i++) {
    const TdadResult *result = results->pdata[i];

    for (guint j = 0; j < result->tests->len; j++) {
      TdadTestResult *test = result->tests->pdata[j];

      keep_own_files (root, &test->capture);
      if (test->outcome == TDAD_TEST_PASSED)
        note_passing (passing, &test->capture);
      else
        g_ptr_array_add (failing, &test->capture);
    }
  }
  for (guint i = 0; i < failing->len; i++)
    rank (passing, failing->pdata[i]);
}
