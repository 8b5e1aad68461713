#include "job/tdad-recovery.h"

#include "base/tdad-file.h"
#include "git/tdad-worktree.h"
#include "proof/tdad-reverted.h"
#include "store/tdad-store-jobs.h"
#include "workspace/mutation/tdad-scratch.h"
#include "workspace/tdad-workspace-forms.h"

gboolean
tdad_recover_jobs (TdadRepository *repository, const TdadProject *project, GError **error)
{
  g_autoptr (GPtrArray) keys = tdad_store_list_jobs (repository->home, error);

  tdad_scratch_remove_leftovers ();
  for (guint i = 0; keys != NULL && i < keys->len; i++) {
    const TdadNode *feature = tdad_graph_get_feature (project->graph, keys->pdata[i]);
    if (feature != NULL && !tdad_workspace_recover (repository, feature, error))
      return FALSE;
  }

  g_autoptr (GPtrArray) left = keys != NULL && repository->has_git
                                   ? tdad_file_list (repository->pool, ".")
                                   : g_ptr_array_new ();
  for (guint i = 0; i < left->len; i++) {
    g_autofree char *worktree = g_build_filename (repository->pool, left->pdata[i], NULL);
    tdad_worktree_remove (repository->home, worktree);
  }
  return keys != NULL && tdad_reverted_settle (project, error);
}

char *
tdad_find_job_in_place (const TdadProject *project)
{
  g_autoptr (GPtrArray) keys = tdad_store_list_jobs (project->root, NULL);

  for (guint i = 0; keys != NULL && i < keys->len; i++) {
    g_autoptr (TdadWorkspaceRecord) record
        = tdad_workspace_record_load (project->root, keys->pdata[i]);

    if (record != NULL && record->is_in_place && tdad_workspace_record_has_work (record)
        && tdad_graph_get_feature (project->graph, keys->pdata[i]) != NULL)
      return g_strdup (keys->pdata[i]);
  }
  return NULL;
}
