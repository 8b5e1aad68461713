#include "job/tdad-reset.h"

#include "base/tdad-error.h"
#include "job/tdad-job-record.h"
#include "proof/tdad-seal-book.h"
#include "status/tdad-status.h"
#include "store/history/tdad-history.h"
#include "store/tdad-store-changes.h"
#include "store/tdad-store-jobs.h"
#include "workspace/tdad-workspace-forms.h"
#include <glib/gi18n.h>

char *
tdad_reset_job (const char *root, const char *target, GError **error)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  TdadProject *project = status->project;
  const TdadNode *feature = tdad_project_find_feature (project, target, error);
  g_autoptr (TdadRecord) stored
      = feature != NULL ? tdad_store_read_record (project->root, feature->key, error) : NULL;
  g_autoptr (JsonObject) job
      = stored != NULL ? tdad_store_read_job (project->root, feature->key, NULL) : NULL;

  if (stored == NULL)
    return NULL;
  if (stored->change != NULL && !tdad_is_called_by_agent ())
    return tdad_store_drop_change (project->root, feature->key, stored->change, error)
               ? g_strdup (_("The requested change is withdrawn."))
               : NULL;
  if (job == NULL) {
    tdad_fail_invalid (error, _("“%s” has no unfinished work from Auto-Pilot"), feature->key);
    return NULL;
  }
  if (tdad_is_called_by_agent ()
      || (status->autopilot_is_running
          && tdad_status_get (status, feature)->decision == TDAD_DECISION_NONE)) {
    tdad_fail_cannot_run (error, _("Auto-Pilot may be working on “%s”; stop it first"),
                          feature->key);
    return NULL;
  }

  g_autoptr (TdadJobState) state = tdad_job_record_read (job, error);
  g_autofree char *whereabouts
      = state != NULL
            ? tdad_workspace_discard (project, feature, tdad_workspace_record_from_json (job),
                                      stored->draft_spec, state->tests.were_written, error)
            : NULL;
  if (whereabouts == NULL
      || !tdad_store_write_job (project->root, feature->key, &(TdadStoredJob){ 0 }, error)
      || (state->tests.were_written
          && !tdad_store_write_state (project->root, feature->key, TDAD_STATE_PENDING, NULL,
                                      error)))
    return NULL;
  /* While this feature was staged, another job may have entered a seal for it in the seal book. */
  if (!tdad_status_get (status, feature)->has_proof && state->tests.were_written
      && !tdad_seal_book_forget (project->root, feature->key, error))
    return NULL;
  tdad_history_add_event (project->root,
                          &(TdadHistoryEvent){ TDAD_HISTORY_RESET, .key = feature->key });
  return g_strjoin (" ",
                    state->change.text != NULL && stored->commit != NULL
                        ? _("The change is dropped, and the feature is as it was.")
                        : _("The feature starts again from its spec."),
                    whereabouts, NULL);
}
