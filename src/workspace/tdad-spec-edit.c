#include "workspace/tdad-spec-edit.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-reason.h"
#include "git/tdad-draft.h"
#include "git/tdad-git.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-blob-store.h"
#include "store/tdad-store-jobs.h"
#include "workspace/tdad-repository.h"
#include "workspace/tdad-workspace-record.h"
#include <glib/gi18n.h>

static gboolean
check_spec (const char *text, GError **error)
{
  g_autoptr (TdadGherkin) spec = tdad_gherkin_parse (text);
  g_autofree char *problem = tdad_reason_word (spec->problem);

  if (problem != NULL)
    return tdad_fail_invalid (error, _("your spec cannot be read: %s"), problem);
  return spec->scenarios->len > 0
         || tdad_fail_invalid (error, "%s", _("your spec has no scenario"));
}

/* Returns the file's new version. */
static char *
write_in_place (const char *root, const char *path, GBytes *content, GError **error)
{
  g_autofree char *version
      = tdad_file_write (root, path, content, error) ? tdad_version_of_path (root, path) : NULL;

  return version != NULL && tdad_blob_store_keep (root, root, path, version, error)
             ? g_steal_pointer (&version)
             : NULL;
}

/* The same on the job's branch, on top of any commits that the user has added there. Those are left
 * for the job to find, so its own head moves only if there are none. */
static char *
write_on_branch (const TdadProject *project, const TdadNode *feature, TdadWorkspaceRecord *job,
                 const char *path, GBytes *content, GError **error)
{
  const char *root = project->root;
  g_autoptr (TdadRepository) repository = tdad_repository_new (project, NULL, error);

  if (repository == NULL)
    return NULL;

  g_autofree char *branch = tdad_repository_dup_job_branch (repository, feature);
  g_autofree char *checkout = tdad_git_find_checkout (root, branch, error);
  if (checkout == NULL)
    return NULL;
  if (checkout[0] != '\0') {
    tdad_fail_cannot_run (
        error, _("the feature's branch %s is checked out in %s; switch to another branch there"),
        tdad_git_shorten_branch (branch), checkout);
    return NULL;
  }

  g_autofree char *tip = tdad_git_resolve (root, branch);
  gboolean is_ahead
      = tip != NULL && !g_str_equal (tip, job->head) && tdad_git_is_ancestor (root, job->head, tip);
  gboolean moves_branch = is_ahead || tip == NULL || g_str_equal (tip, job->head);
  g_autofree char *head
      = tdad_draft_put_file (root, is_ahead ? tip : job->head, path, content, error);
  g_autoptr (GBytes) written = head != NULL ? tdad_git_read_file (root, head, path) : NULL;
  g_autofree char *version = tdad_version_of_bytes (written != NULL ? written : content);

  if (head == NULL || !tdad_blob_store_fetch (root, root, head, path, version, error))
    return NULL;

  g_autofree char *moved = moves_branch ? tdad_git_run (root, error, "update-ref", branch, head,
                                                        tip != NULL ? tip : "", NULL)
                                        : NULL;
  if (moves_branch && moved == NULL)
    return NULL;
  if (!is_ahead) {
    g_free (job->head);
    job->head = g_steal_pointer (&head);
  }
  return g_steal_pointer (&version);
}

gboolean
tdad_spec_edit_apply (const TdadProject *project, const TdadNode *feature, const char *text,
                      GError **error)
{
  const char *root = project->root;
  g_autoptr (TdadWorkspaceRecord) job = tdad_workspace_record_load (root, feature->key);
  g_autofree char *path = tdad_feature_find_file (project, feature, TDAD_FILE_SPEC);
  g_autoptr (GBytes) content = g_bytes_new (text, strlen (text));

  if (job == NULL || (!job->is_in_place && job->head == NULL))
    return tdad_fail_invalid (error, _("“%s” is not waiting for an answer"), feature->key);
  if (!check_spec (text, error))
    return FALSE;

  g_autofree char *after = job->is_in_place
                               ? write_in_place (root, path, content, error)
                               : write_on_branch (project, feature, job, path, content, error);
  if (after == NULL)
    return FALSE;

  const TdadChangedFile *known = tdad_change_set_get (job->files, path);
  g_autofree char *replaced = known != NULL ? g_strdup (known->after) : NULL;
  if (replaced != NULL)
    tdad_change_set_enter (job->files, path, replaced, after, FALSE);
  return tdad_workspace_record_update (job, root, feature->key, error)
         && (job->is_in_place || tdad_store_write_draft_spec (root, feature->key, text, error));
}
