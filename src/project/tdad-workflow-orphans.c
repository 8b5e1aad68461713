#include "project/tdad-workflow-orphans.h"

#include "base/tdad-file.h"
#include "project/tdad-workflow-reader.h"

typedef struct {
  const char *root;
  GHashTable *accounted_for;
  GPtrArray *orphans;
} Search;

static void
search_folder (Search *search, const char *folder, guint depth)
{
  g_autoptr (GPtrArray) names = NULL;

  if (depth > TDAD_MAX_FOLDER_DEPTH || g_hash_table_contains (search->accounted_for, folder))
    return;
  names = tdad_file_list (search->root, folder);
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);

    if (g_hash_table_contains (search->accounted_for, path))
      continue;
    if (g_str_has_suffix (path, ".workflow.json"))
      g_ptr_array_add (search->orphans, g_steal_pointer (&path));
    else if (tdad_file_is_folder (search->root, path))
      search_folder (search, path, depth + 1);
  }
}

GPtrArray *
tdad_workflows_find_orphans (const char *root, const TdadGraph *graph)
{
  g_autoptr (GHashTable) accounted_for = g_hash_table_new (g_str_hash, g_str_equal);
  Search search = { root, accounted_for, g_ptr_array_new_with_free_func (g_free) };

  /* Features' own folders are skipped, since they are most of the tree. So is the folder of a file
   * that cannot be read, since nobody knows which files below it belong to the plan. */
  for (guint i = 0; i < graph->nodes->len; i++) {
    const TdadNode *node = graph->nodes->pdata[i];
    gboolean skips_dir = node->kind == TDAD_NODE_FEATURE || node->is_unreadable;

    g_hash_table_add (accounted_for, skips_dir ? node->dir : node->workflow_file);
  }
  search_folder (&search, graph->root->dir, 0);
  return search.orphans;
}
