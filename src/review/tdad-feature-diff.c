#include "review/tdad-feature-diff.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-diff.h"
#include "proof/tdad-blob-store.h"
#include "workspace/tdad-repository.h"
#include "workspace/tdad-workspace-record.h"
#include "workspace/worktree/tdad-job-branch.h"
#include <glib/gi18n.h>

static TdadFeatureDiff *
new_diff (TdadFeatureDiffKind kind, const char *id, const char *caption)
{
  TdadFeatureDiff *self = g_new0 (TdadFeatureDiff, 1);

  self->kind = kind;
  self->id = g_strdup (id);
  self->caption = g_strdup (caption);
  return self;
}

void
tdad_feature_diff_free (TdadFeatureDiff *self)
{
  g_clear_pointer (&self->versions, tdad_change_versions_free);
  g_free (self->id);
  g_free (self->caption);
  g_free (self->text);
  g_free (self->warning);
  g_free (self);
}

static void
set_text (TdadFeatureDiff *self, const char *text, const GError *error)
{
  self->text = tdad_text_is_blank (text) ? NULL : g_strdup (text);
  if (error != NULL)
    self->warning = g_strdup_printf (_("The change cannot be shown: %s"), error->message);
}

/* Takes @versions, which may be NULL. */
static void
compare (TdadFeatureDiff *self, TdadChangeVersions *versions)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = versions != NULL ? tdad_change_versions_diff (versions, &error) : NULL;

  self->versions = versions;
  set_text (self, text, error);
}

/* Protected files join the job's change only when the user keeps them. The user keeps what is in
 * the checkout at that moment, so the checkout is the newer side. */
static TdadFeatureDiff *
load_protected (const char *root, const TdadWorkspaceRecord *job)
{
  TdadFeatureDiff *self
      = new_diff (TDAD_FEATURE_DIFF_JOB, job->id, _("Changes to protected files"));
  g_autoptr (GPtrArray) paths = tdad_change_set_list (job->contested, NULL);
  g_autoptr (TdadDiffBatch) batch = tdad_diff_batch_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    g_autoptr (GBytes) before
        = tdad_blob_store_read (root, tdad_change_set_get (job->contested, path)->before);
    g_autoptr (GBytes) now = tdad_file_read (root, path, NULL);

    tdad_diff_batch_add (batch, path, before, now);
  }

  g_autoptr (GPtrArray) diffs = tdad_diff_batch_run (batch, &error);
  for (guint i = 0; diffs != NULL && i < diffs->len; i++)
    g_string_append (text, diffs->pdata[i]);
  set_text (self, text->str, error);
  return self;
}

/* Commits that the user has added to the job's branch land with the job, so the diff includes them.
 * While the job is working, a branch that is ahead of the stored head has the job's own commits. */
static char *
find_users_head (const TdadProject *project, const TdadNodeStatus *feature,
                 const TdadWorkspaceRecord *job)
{
  if (tdad_activity_is_busy (feature->activity))
    return NULL;

  g_autoptr (TdadRepository) repository = tdad_repository_new (project, NULL, NULL);
  g_autofree char *tip = repository != NULL && repository->has_git
                             ? tdad_job_branch_dup_last_commit (repository, feature->node, job)
                             : NULL;

  return g_strcmp0 (tip, job->head) != 0 ? g_steal_pointer (&tip) : NULL;
}

static TdadFeatureDiff *
load_job (const TdadProject *project, const TdadNodeStatus *feature, const TdadWorkspaceRecord *job)
{
  TdadFeatureDiff *self
      = new_diff (TDAD_FEATURE_DIFF_JOB, job->id, _("Auto-Pilot’s work, not landed yet"));

  if (job->is_in_place) {
    compare (self, tdad_change_versions_new_for_files (project->root, job->files));
  } else if (job->head != NULL) {
    g_autofree char *users_head = find_users_head (project, feature, job);

    self->has_untested_commits = users_head != NULL;
    compare (self, tdad_change_versions_new (project->root, job->base,
                                             users_head != NULL ? users_head : job->head));
  }
  if (self->has_untested_commits && self->warning == NULL)
    self->warning = g_strdup (
        _("This change includes your own commits on the job’s branch. They are not tested yet."));
  return self;
}

static TdadFeatureDiff *
load_refactor (const char *root, const TdadRefactor *refactor)
{
  TdadFeatureDiff *self
      = new_diff (TDAD_FEATURE_DIFF_REFACTOR, refactor->head, _("The proposed refactor"));

  compare (self, tdad_change_versions_new_for_commit (root, refactor->head));
  /* The store keeps the diff after git has dropped the commit. */
  if (self->versions == NULL)
    self->text = tdad_store_read_refactor_diff (root, refactor, NULL);
  return self;
}

TdadFeatureDiff *
tdad_feature_diff_load_waiting (const TdadStatus *status, const TdadNode *node)
{
  const char *root = status->project->root;
  const TdadNodeStatus *feature = tdad_status_get (status, node);
  g_autoptr (TdadWorkspaceRecord) job = tdad_workspace_record_load (root, node->key);

  if (job != NULL)
    return feature->decision == TDAD_DECISION_PROTECTED ? load_protected (root, job)
                                                        : load_job (status->project, feature, job);

  g_autoptr (TdadRefactor) refactor = tdad_store_read_proposal (root, node->key, NULL);
  return refactor != NULL ? load_refactor (root, refactor)
                          : new_diff (TDAD_FEATURE_DIFF_NONE, NULL, NULL);
}

TdadFeatureDiff *
tdad_feature_diff_load_landing (const char *root, const char *commit)
{
  TdadFeatureDiff *self = new_diff (TDAD_FEATURE_DIFF_LANDING, commit, NULL);

  if (commit == NULL)
    return self;
  self->caption = g_strdup_printf (_("Landed as commit %.7s"), commit);
  compare (self, tdad_change_versions_new_for_commit (root, commit));
  if (self->versions == NULL)
    self->warning = g_strdup_printf (_("The repository no longer has commit %.7s."), commit);
  return self;
}

TdadFeatureDiff *
tdad_feature_diff_load (const TdadStatus *status, const TdadNode *node,
                        const TdadExplanation *explanation)
{
  const TdadNodeStatus *feature = tdad_status_get (status, node);
  const TdadRecord *record = explanation->record;

  if (explanation->seal_diff != NULL && feature->decision == TDAD_DECISION_NONE
      && (!record->has_job || feature->state == TDAD_STATE_REVIEW)) {
    TdadFeatureDiff *self
        = new_diff (TDAD_FEATURE_DIFF_SEAL, NULL, _("Since the tests were sealed"));

    set_text (self, explanation->seal_diff, NULL);
    return self;
  }
  if (!record->has_job && explanation->refactor == NULL && record->commit != NULL)
    return tdad_feature_diff_load_landing (status->project->root, record->commit);
  return tdad_feature_diff_load_waiting (status, node);
}
