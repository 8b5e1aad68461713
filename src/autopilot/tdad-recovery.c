#include "autopilot/tdad-recovery.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-worktree.h"
#include "store/history/tdad-history.h"
#include "store/tdad-store-jobs.h"
#include "workspace/tdad-job-branch.h"
#include "workspace/tdad-slot.h"
#include "workspace/tdad-step-watch.h"

static gboolean
close_killed_step (const char *key, TdadJobRecord *record, const char *home, const char *root,
                   GError **error)
{
  g_autoptr (TdadStepOutcome) outcome = tdad_step_watch_close (record, home, root, TRUE, error);

  if (outcome != NULL && outcome->forbidden->len > 0) {
    g_autofree char *list = tdad_text_list (outcome->forbidden);
    tdad_history_add_event (home, &(TdadHistoryEvent){ TDAD_HISTORY_TAMPERING, key, .text = list });
  }
  return outcome != NULL;
}

static gboolean
recover_worktree (TdadRepository *repository, const TdadNode *feature, TdadJobRecord *record,
                  GError **error)
{
  g_autoptr (TdadSlot) slot = tdad_slot_new (repository, record->slot);
  g_autofree char *branch = tdad_repository_dup_job_branch (repository, feature);
  g_autofree char *message = tdad_job_branch_dup_subject (feature->key);
  char *head = NULL;

  if (!tdad_file_exists (slot->worktree, ".git")) {
    g_clear_pointer (&record->step, json_object_unref);
    return TRUE;
  }
  if (!tdad_worktree_reclaim (slot->worktree, record->head, branch, error)
      || !close_killed_step (feature->key, record, repository->home, slot->root, error)
      || !tdad_slot_end_step (slot, record->id, error)
      || (head = tdad_slot_save (slot, message, error)) == NULL)
    return FALSE;
  g_free (record->head);
  record->head = head;
  return TRUE;
}

static gboolean
recover_job (TdadRepository *repository, const TdadNode *feature, GError **error)
{
  g_autoptr (TdadJobRecord) record = tdad_job_record_load (repository->home, feature->key, NULL);

  if (record == NULL || record->step == NULL || (!record->is_in_place && !repository->has_git))
    return TRUE;
  if (record->is_in_place
          ? !close_killed_step (feature->key, record, repository->home, repository->home, error)
          : !recover_worktree (repository, feature, record, error))
    return FALSE;
  return tdad_job_record_update (record, repository->home, feature->key, error);
}

gboolean
tdad_recover_jobs (TdadRepository *repository, const TdadProject *project, GError **error)
{
  g_autoptr (GPtrArray) keys = tdad_store_list_jobs (repository->home, error);

  for (guint i = 0; keys != NULL && i < keys->len; i++) {
    const TdadNode *feature = tdad_graph_get_feature (project->graph, keys->pdata[i]);
    if (feature != NULL && !recover_job (repository, feature, error))
      return FALSE;
  }

  g_autoptr (GPtrArray) left = keys != NULL && repository->has_git
                                   ? tdad_file_list (repository->pool, ".")
                                   : g_ptr_array_new ();
  for (guint i = 0; i < left->len; i++) {
    g_autofree char *worktree = g_build_filename (repository->pool, left->pdata[i], NULL);
    tdad_worktree_remove (repository->home, worktree);
  }
  return keys != NULL;
}

char *
tdad_find_job_in_place (const TdadProject *project)
{
  g_autoptr (GPtrArray) keys = tdad_store_list_jobs (project->root, NULL);

  for (guint i = 0; keys != NULL && i < keys->len; i++) {
    g_autoptr (TdadJobRecord) record = tdad_job_record_load (project->root, keys->pdata[i], NULL);

    if (record != NULL && record->is_in_place
        && (record->step != NULL || json_object_get_size (record->files) > 0
            || json_object_get_size (record->contested) > 0)
        && tdad_graph_get_feature (project->graph, keys->pdata[i]) != NULL)
      return g_strdup (keys->pdata[i]);
  }
  return NULL;
}
