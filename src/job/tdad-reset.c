#include "job/tdad-reset.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "git/tdad-git.h"
#include "job/tdad-job-record.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-blob-store.h"
#include "proof/tdad-seal-book.h"
#include "status/tdad-status.h"
#include "store/tdad-store-jobs.h"
#include "workspace/tdad-change-set.h"
#include "workspace/tdad-repository.h"
#include <glib/gi18n.h>

static char *
reset_in_place (const TdadProject *project, const TdadNode *feature, TdadJobRecord *record,
                GError **error)
{
  const char *home = project->root;
  g_autofree char *aside = tdad_blob_store_dup_aside_folder ();
  g_autofree char *spec = tdad_feature_find_file (project, feature, TDAD_FILE_SPEC);
  g_autofree char *proof = tdad_proof_dup_path (feature);

  json_object_remove_member (record->files, spec);
  if (tdad_change_set_unshelve (record->files, NULL, home, home, error) < 0)
    return NULL;

  g_autoptr (GPtrArray) paths = tdad_change_set_list (record->files, NULL);
  for (guint i = 0; i < paths->len; i++)
    if (tdad_change_set_is_own (record->files, home, paths->pdata[i])
        && !(tdad_blob_store_set_aside (home, aside, home, paths->pdata[i], error)
             && tdad_blob_store_restore (
                 home, home, paths->pdata[i],
                 tdad_change_set_get_before (record->files, paths->pdata[i]), error)))
      return NULL;
  if (record->wrote_tests
      && !(tdad_blob_store_set_aside (home, aside, home, proof, error)
           && tdad_seal_book_forget (home, feature->key, error)))
    return NULL;
  return g_strdup_printf (_("What its agents wrote is in %s."), aside);
}

static char *
reset_branch (const TdadProject *project, const TdadNode *feature, const TdadJobRecord *record,
              const char *draft_spec, GError **error)
{
  g_autoptr (TdadRepository) repository = tdad_repository_new (project, NULL, error);
  g_autofree char *branch = repository != NULL && repository->has_git
                                ? tdad_repository_dup_job_branch (repository, feature)
                                : NULL;
  g_autofree char *spec = tdad_feature_find_file (project, feature, TDAD_FILE_SPEC);

  if (repository == NULL
      || (draft_spec != NULL && !tdad_feature_has_real (project, feature, TDAD_FILE_SPEC)
          && !tdad_file_write_text (project->root, spec, draft_spec, error)))
    return NULL;
  if (branch == NULL || record->head == NULL)
    return g_strdup (_("Its agents had written nothing."));

  /* Renamed where it exists: the user may have added to it, or have it checked out. */
  g_autofree char *found = tdad_git_resolve (project->root, branch);
  g_autofree char *kept
      = g_strdup_printf ("%s-dropped-%.7s", branch, found != NULL ? found : record->head);
  g_autofree char *made
      = found != NULL
            ? tdad_git_run (project->root, error, "branch", "-M", tdad_git_shorten_branch (branch),
                            tdad_git_shorten_branch (kept), NULL)
            : tdad_git_run (project->root, error, "update-ref", kept, record->head, NULL);
  if (made == NULL)
    return NULL;
  return g_strdup_printf (_("What its agents wrote is on the branch %s."),
                          tdad_git_shorten_branch (kept));
}

char *
tdad_reset_job (const char *root, const char *target, GError **error)
{
  g_autoptr (TdadStatus) status = tdad_status_load (root);
  const TdadProject *project = status->project;
  const TdadNode *feature = tdad_project_find_feature (project, target, error);
  g_autoptr (TdadRecord) stored
      = feature != NULL ? tdad_store_read_record (project->root, feature->key, error) : NULL;
  g_autoptr (TdadJobRecord) record
      = stored != NULL ? tdad_job_record_load (project->root, feature->key, NULL) : NULL;

  if (stored == NULL)
    return NULL;
  if (record == NULL) {
    tdad_fail_invalid (error, _("“%s” has no unfinished work of Auto-Pilot's"), feature->key);
    return NULL;
  }
  if (tdad_is_called_by_agent ()
      || (status->autopilot_is_running
          && tdad_status_get (status, feature)->decision == TDAD_DECISION_NONE)) {
    tdad_fail_cannot_run (error, _("Auto-Pilot may be working on “%s”; stop it first"),
                          feature->key);
    return NULL;
  }

  g_autofree char *whereabouts
      = record->is_in_place ? reset_in_place (project, feature, record, error)
                            : reset_branch (project, feature, record, stored->draft_spec, error);
  if (whereabouts == NULL
      || !tdad_store_write_job (project->root, feature->key, &(TdadStoredJob){ 0 }, error)
      || (record->wrote_tests
          && !tdad_store_write_state (project->root, feature->key, TDAD_STATE_PENDING, NULL,
                                      error)))
    return NULL;
  return g_strjoin (" ", _("It starts again from its spec."), whereabouts, NULL);
}
