#include "store/tdad-logs.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "project/tdad-debug-files.h"
#include "store/history/tdad-history-runs.h"
#include "store/tdad-store.h"
#include <glib/gstdio.h>

#define MAX_BYTES ((goffset)256 * 1024 * 1024)

/* Each file counts as at least this large, which also limits the number of files. */
#define LEAST_BYTES ((goffset)32 * 1024)

/* An agent may still be writing to a log as new as this. */
#define FRESH_SECONDS 3600

typedef struct {
  char *path;
  goffset size;
  gint64 modified_at;
} Entry;

static void
clear_entry (gpointer entry)
{
  g_free (((Entry *)entry)->path);
}

/* Follows no links. Returns the size of all that it has added. */
static goffset
collect (const char *root, const char *path, GArray *entries)
{
  g_autofree char *absolute = g_build_filename (root, path, NULL);
  GStatBuf info;
  goffset total = 0;

  if (g_lstat (absolute, &info) != 0)
    return 0;
  if (!S_ISDIR (info.st_mode)) {
    Entry entry = { g_strdup (path), MAX (info.st_size, LEAST_BYTES), info.st_mtime };
    g_array_append_val (entries, entry);
    return entry.size;
  }

  g_autoptr (GPtrArray) names = tdad_file_list (root, path);
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *child = g_build_filename (path, names->pdata[i], NULL);
    total += collect (root, child, entries);
  }
  return total;
}

static int
compare_oldest_first (gconstpointer a, gconstpointer b)
{
  const Entry *first = a, *second = b;

  return (first->modified_at > second->modified_at) - (first->modified_at < second->modified_at);
}

/* The logs and traces of features that have a job, a question, or a failure to fix. NULL if the
 * project or the store cannot be read. */
static GPtrArray *
list_unfinished (const char *root)
{
  g_autoptr (GHashTable) records = tdad_store_read_records (root, NULL);
  g_autoptr (TdadProject) project = tdad_project_load (root);

  if (records == NULL || tdad_problems_have_error (project->problems))
    return NULL;

  g_autoptr (GPtrArray) keys = tdad_text_set_list (records);
  g_autoptr (GPtrArray) features = g_ptr_array_new ();
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < keys->len; i++) {
    const TdadRecord *record = g_hash_table_lookup (records, keys->pdata[i]);
    const TdadNode *feature = tdad_graph_get_feature (project->graph, keys->pdata[i]);

    if (feature != NULL
        && (record->has_job || record->activity != TDAD_ACTIVITY_NONE
            || record->state > TDAD_STATE_PENDING)) {
      g_ptr_array_add (features, (gpointer)feature);
      g_ptr_array_add (paths, g_build_filename (TDAD_LOGS_FOLDER, feature->key, NULL));
      g_ptr_array_add (paths, tdad_debug_files_dup_folder (feature));
    }
  }
  g_ptr_array_extend_and_steal (paths, tdad_history_list_last_logs (root, features));
  return paths;
}

static gboolean
holds (gconstpointer kept, gconstpointer path)
{
  return tdad_path_is_within (path, kept);
}

void
tdad_logs_prune (const char *root)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  g_array_set_clear_func (entries, clear_entry);

  goffset total
      = collect (root, TDAD_LOGS_FOLDER, entries) + collect (root, TDAD_FOLDER "/debug", entries);
  g_autoptr (GPtrArray) unfinished = total > MAX_BYTES ? list_unfinished (root) : NULL;
  gint64 fresh_since = g_get_real_time () / G_USEC_PER_SEC - FRESH_SECONDS;

  g_array_sort (entries, compare_oldest_first);
  for (guint i = 0; unfinished != NULL && i < entries->len && total > MAX_BYTES; i++) {
    const Entry *entry = &g_array_index (entries, Entry, i);

    if (entry->modified_at < fresh_since
        && !g_ptr_array_find_with_equal_func (unfinished, entry->path, holds, NULL)) {
      tdad_file_remove_tree (root, entry->path);
      total -= entry->size;
    }
  }
}
