#include "edit/tdad-edit-remove.h"
#include "process/tdad-run-lock.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "edit/tdad-edit-nodes.h"
#include "git/tdad-git.h"
#include "project/tdad-workflow-edit.h"
#include "store/tdad-store.h"
#include <glib/gi18n.h>

gboolean
tdad_edit_is_shared (const TdadGraph *graph, const TdadNode *node, const char *dir)
{
  for (guint i = 1; i < graph->nodes->len; i++) {
    const TdadNode *other = graph->nodes->pdata[i];
    const char *paths[]
        = { other->dir, other->stored_spec, other->stored_test, other->stored_action };

    for (guint j = 0; j < G_N_ELEMENTS (paths); j++)
      if (paths[j] != NULL && tdad_path_is_within (paths[j], dir)
          && !tdad_node_is_within (other, node))
        return TRUE;
  }
  return FALSE;
}

/* An uncommitted test in test.folder is removed with its feature, since it would only fail in the
 * project's own test runs. A committed test is kept, because it covers code that is kept too. */
static gboolean
has_draft_test (const TdadProject *project, const TdadNode *node)
{
  if (!node->owns_test_file || !tdad_file_exists (project->root, node->stored_test))
    return FALSE;

  g_autoptr (GBytes) committed = tdad_git_read_file (project->root, "HEAD", node->stored_test);
  return committed == NULL;
}

/* A folder's path need not lie below its parent's, and two nodes may share a directory. */
static void
collect_own_paths (const TdadProject *project, const TdadNode *removed, const TdadNode *node,
                   GPtrArray *paths)
{
  const TdadGraph *graph = project->graph;
  gboolean is_covered = FALSE;

  for (guint i = 0; i < paths->len; i++)
    is_covered |= tdad_path_is_within (node->dir, paths->pdata[i]);
  if (!is_covered && !tdad_edit_is_shared (graph, removed, node->dir))
    g_ptr_array_add (paths, g_strdup (node->dir));
  else if (!is_covered && node->workflow_file != NULL)
    g_ptr_array_add (paths, g_strdup (node->workflow_file));
  if (has_draft_test (project, node) && !tdad_edit_is_shared (graph, removed, node->stored_test))
    g_ptr_array_add (paths, g_strdup (node->stored_test));
  for (guint i = 0; node->children != NULL && i < node->children->len; i++)
    collect_own_paths (project, removed, node->children->pdata[i], paths);
}

static char *
trash_paths (TdadTransaction *edit, GPtrArray *paths, GError **error)
{
  const char *root = tdad_transaction_get_project (edit)->root;
  g_autofree char *sentence = g_strdup (_("It had no files of its own."));

  for (guint i = 0; i < paths->len; i++) {
    const char *kept_in = NULL;

    if (!tdad_file_exists (root, paths->pdata[i]))
      continue;
    if (!tdad_journal_trash (tdad_transaction_get_journal (edit), paths->pdata[i], &kept_in, error))
      return NULL;
    g_free (sentence);
    sentence = kept_in != NULL ? g_strdup_printf (_("Its files are in %s."), kept_in)
                               : g_strdup (_("Its files are in the trash."));
  }
  return g_steal_pointer (&sentence);
}

static gboolean
check_not_in_hand (const char *root, GPtrArray *features, GError **error)
{
  g_autoptr (GHashTable) records
      = tdad_run_lock_is_held (root) ? tdad_store_read_records (root, NULL) : NULL;

  for (guint i = 0; records != NULL && i < features->len; i++) {
    const TdadNode *feature = features->pdata[i];
    const TdadRecord *record = g_hash_table_lookup (records, feature->key);

    if (record != NULL && tdad_activity_is_busy (record->activity))
      return tdad_fail_cannot_run (
          error, _("Auto-Pilot is working on “%s”; stop or skip it first"), feature->title);
  }
  return TRUE;
}

char *
tdad_edit_remove_in (TdadTransaction *edit, const char *const *targets, GError **error)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) features = g_ptr_array_new ();
  g_autoptr (GPtrArray) dependants = g_ptr_array_new ();
  g_autoptr (GPtrArray) nodes = tdad_edit_find_all (edit, targets, error);

  for (guint i = 0; nodes != NULL && i < nodes->len; i++)
    tdad_node_collect_features (nodes->pdata[i], features);
  if (nodes == NULL
      || !check_not_in_hand (tdad_transaction_get_project (edit)->root, features, error)
      || !tdad_workflow_remove (edit, nodes, error))
    return NULL;
  for (guint i = 0; i < nodes->len; i++)
    collect_own_paths (tdad_transaction_get_project (edit), nodes->pdata[i], nodes->pdata[i],
                       paths);
  for (guint i = 0; i < features->len; i++)
    g_ptr_array_extend (dependants, ((TdadNode *)features->pdata[i])->dependants, NULL, NULL);
  return tdad_edit_commit (edit, dependants, error) ? trash_paths (edit, paths, error) : NULL;
}
