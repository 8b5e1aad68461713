#include "autopilot/tdad-recovery.h"

#include "autopilot/tdad-job-branch.h"
#include "autopilot/tdad-slot.h"
#include "autopilot/tdad-step-watch.h"
#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-worktree.h"
#include "proof/history/tdad-history.h"
#include "proof/tdad-store-jobs.h"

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
recover_worktree (TdadIsolation *isolation, const TdadNode *feature, TdadJobRecord *record,
                  GError **error)
{
  g_autoptr (TdadSlot) slot = tdad_slot_new (isolation, record->slot);
  g_autofree char *branch = tdad_isolation_dup_job_branch (isolation, feature);
  g_autofree char *message = tdad_job_branch_dup_subject (feature->key);
  char *head = NULL;

  if (!tdad_file_exists (slot->worktree, ".git")) {
    g_clear_pointer (&record->step, json_object_unref);
    return TRUE;
  }
  if (!tdad_worktree_reclaim (slot->worktree, record->head, branch, error)
      || !close_killed_step (feature->key, record, isolation->home, slot->root, error)
      || (head = tdad_slot_save (slot, message, error)) == NULL)
    return FALSE;
  g_free (record->head);
  record->head = head;
  return TRUE;
}

static gboolean
recover_job (TdadIsolation *isolation, const TdadNode *feature, GError **error)
{
  g_autoptr (TdadJobRecord) record = tdad_job_record_load (isolation->home, feature->key, NULL);

  if (record == NULL || record->step == NULL || (!record->is_in_place && !isolation->has_git))
    return TRUE;
  if (record->is_in_place
          ? !close_killed_step (feature->key, record, isolation->home, isolation->home, error)
          : !recover_worktree (isolation, feature, record, error))
    return FALSE;
  return tdad_job_record_update (record, isolation->home, feature->key, error);
}

gboolean
tdad_recover_jobs (TdadIsolation *isolation, const TdadProject *project, GError **error)
{
  g_autoptr (GPtrArray) keys = tdad_store_list_jobs (isolation->home, error);

  for (guint i = 0; keys != NULL && i < keys->len; i++) {
    const TdadNode *feature = tdad_graph_get_feature (project->graph, keys->pdata[i]);
    if (feature != NULL && !recover_job (isolation, feature, error))
      return FALSE;
  }

  g_autoptr (GPtrArray) left = keys != NULL && isolation->has_git
                                   ? tdad_file_list (isolation->pool, ".")
                                   : g_ptr_array_new ();
  for (guint i = 0; i < left->len; i++) {
    g_autofree char *worktree = g_build_filename (isolation->pool, left->pdata[i], NULL);
    tdad_worktree_remove (isolation->home, worktree);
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
        && (record->step != NULL || json_object_get_size (record->files) > 0)
        && tdad_graph_get_feature (project->graph, keys->pdata[i]) != NULL)
      return g_strdup (keys->pdata[i]);
  }
  return NULL;
}
