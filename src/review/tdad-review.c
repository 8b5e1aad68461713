#include "review/tdad-review.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-diff.h"
#include "git/tdad-git.h"
#include "project/tdad-feature-files.h"
#include "proof/tdad-blob-store.h"
#include "store/tdad-store-reviews.h"
#include "workspace/tdad-repository.h"
#include "workspace/tdad-workspace-record.h"
#include <glib/gi18n.h>

static void
clear_review (gpointer data)
{
  TdadReview *self = data;

  g_clear_pointer (&self->scenarios, g_ptr_array_unref);
  g_clear_pointer (&self->run, tdad_passing_run_free);
  g_clear_pointer (&self->versions, tdad_change_versions_free);
  g_clear_pointer (&self->reviewed, tdad_change_versions_free);
  g_clear_pointer (&self->explanation, tdad_explanation_free);
  tdad_inbox_item_unref (self->item);
  tdad_status_unref (self->status);
  g_free (self->work);
  g_free (self->diff);
  g_free (self->caveat);
  g_free (self->spec);
  g_free (self->draft);
  g_free (self->stamp);
}

TdadReview *
tdad_review_ref (TdadReview *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
tdad_review_unref (TdadReview *self)
{
  g_atomic_rc_box_release_full (self, clear_review);
}

static const char *
get_root (const TdadReview *self)
{
  return self->status->project->root;
}

static void
take_diff (TdadReview *self, char *diff, const GError *error)
{
  self->diff = diff;
  if (tdad_text_is_blank (diff))
    g_clear_pointer (&self->diff, g_free);
  if (error != NULL) {
    g_free (self->caveat);
    self->caveat = g_strdup_printf (_("The change cannot be shown: %s"), error->message);
  }
}

/* Commits that the user has added to the job's branch land with it, so they must show. */
static char *
find_users_head (const TdadReview *self, const TdadWorkspaceRecord *job)
{
  g_autoptr (TdadRepository) repository = tdad_repository_new (self->status->project, NULL, NULL);
  g_autofree char *branch = repository != NULL && repository->has_git
                                ? tdad_repository_dup_job_branch (repository, self->feature->node)
                                : NULL;
  g_autofree char *tip = branch != NULL ? tdad_git_resolve (get_root (self), branch) : NULL;

  return tip != NULL && !tdad_activity_is_busy (self->feature->activity)
                 && !g_str_equal (tip, job->head)
                 && tdad_git_is_ancestor (get_root (self), job->head, tip)
             ? g_steal_pointer (&tip)
             : NULL;
}

/* Protected files are no part of the job's change until the user keeps them, as they are then. */
static void
read_contested (TdadReview *self, const TdadChangeSet *contested)
{
  g_autoptr (GPtrArray) paths = tdad_change_set_list (contested, NULL);
  g_autoptr (TdadDiffBatch) batch = tdad_diff_batch_new ();
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    g_autoptr (GBytes) before
        = tdad_blob_store_read (get_root (self), tdad_change_set_get (contested, path)->before);
    g_autoptr (GBytes) now = tdad_file_read (get_root (self), path, NULL);

    tdad_diff_batch_add (batch, path, before, now);
  }

  g_autoptr (GPtrArray) diffs = tdad_diff_batch_run (batch, &error);
  GString *diff = g_string_new (NULL);
  for (guint i = 0; diffs != NULL && i < diffs->len; i++)
    g_string_append (diff, diffs->pdata[i]);
  take_diff (self, g_string_free (diff, FALSE), error);
}

static void
read_job (TdadReview *self, const TdadWorkspaceRecord *job)
{
  const TdadRecord *record = self->explanation->record;
  g_autofree char *users_head
      = !job->is_in_place && job->head != NULL ? find_users_head (self, job) : NULL;

  self->kind = TDAD_REVIEW_JOB;
  self->work = g_strdup (job->id);
  if (self->feature->decision == TDAD_DECISION_PROTECTED)
    read_contested (self, job->contested);
  else if (job->is_in_place)
    self->versions = tdad_change_versions_new_for_files (get_root (self), job->files);
  else if (job->head != NULL)
    self->versions = tdad_change_versions_new (get_root (self), job->base,
                                               users_head != NULL ? users_head : job->head);
  if (users_head != NULL) {
    g_free (self->caveat);
    self->caveat
        = g_strdup (_("It includes your commits on its branch, which are not tested yet."));
    return;
  }

  self->run = tdad_passing_run_load (get_root (self), job->id);
  self->has_passed_checks = record->decision == TDAD_DECISION_DIFF
                            || self->feature->condition == TDAD_CONDITION_STAGED
                            || self->feature->condition == TDAD_CONDITION_IN_REVIEW;
}

static void
read_landing (TdadReview *self, const char *commit)
{
  self->kind = TDAD_REVIEW_LANDING;
  self->work = g_strdup (self->item->is_landing ? self->item->id : commit);
  if (commit == NULL)
    return;

  g_autofree char *job = tdad_git_run (get_root (self), NULL, "log", "-1", "--no-show-signature",
                                       "--format=%(trailers:key=Tdad-Job,valueonly)",
                                       "--end-of-options", commit, "--", NULL);
  self->versions = tdad_change_versions_new_for_commit (get_root (self), commit);
  if (self->versions == NULL)
    self->caveat = g_strdup_printf (_("The repository no longer has commit %.7s."), commit);
  self->run = job != NULL ? tdad_passing_run_load (get_root (self), job) : NULL;
  self->has_passed_checks = TRUE;
}

/* The question decides which of a feature's changes is meant. */
static void
read_open_work (TdadReview *self)
{
  const TdadExplanation *explanation = self->explanation;
  g_autoptr (TdadWorkspaceRecord) job
      = tdad_workspace_record_load (get_root (self), self->item->key);
  gboolean is_about_seal = explanation->seal_diff != NULL
                           && self->feature->decision == TDAD_DECISION_NONE
                           && (job == NULL || self->feature->state == TDAD_STATE_REVIEW);

  self->question = tdad_question_make (self->status, self->feature->node, explanation);
  if (is_about_seal) {
    self->kind = TDAD_REVIEW_SEAL;
    self->diff = g_strdup (explanation->seal_diff);
  } else if (job != NULL) {
    read_job (self, job);
  } else if (explanation->refactor != NULL) {
    self->kind = TDAD_REVIEW_REFACTOR;
    self->work = g_strdup (explanation->refactor->head);
    self->versions = tdad_change_versions_new_for_commit (get_root (self), self->work);
  } else if (explanation->record->commit != NULL) {
    read_landing (self, explanation->record->commit);
  }
}

static void
read_diff (TdadReview *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *now = tdad_change_versions_format (self->versions);
  g_autofree char *reviewed
      = tdad_store_read_review_text (get_root (self), self->work, TDAD_REVIEW_TEXT_REVIEWED, NULL);
  char *diff = tdad_change_versions_diff (self->versions, &error);

  take_diff (self, diff, error);
  if (g_strcmp0 (now, reviewed) != 0)
    self->reviewed = tdad_change_versions_parse (get_root (self), reviewed);
}

static void
read_spec (TdadReview *self)
{
  const TdadProject *project = self->status->project;
  g_autofree char *path = tdad_feature_find_file (project, self->feature->node, TDAD_FILE_SPEC);
  g_autoptr (GBytes) content
      = self->versions != NULL && self->versions->files == NULL
            ? tdad_change_versions_read (self->versions, path, TDAD_SIDE_AFTER)
            : NULL;

  if (content != NULL) {
    g_autofree char *text
        = tdad_text_from_output (g_bytes_get_data (content, NULL), g_bytes_get_size (content));
    self->spec = tdad_text_with_lf (tdad_text_skip_bom (text));
  } else if (self->explanation->record->draft_spec != NULL) {
    self->spec = g_strdup (self->explanation->record->draft_spec);
  } else {
    self->spec = tdad_feature_read_real (project, self->feature->node, TDAD_FILE_SPEC, NULL);
  }
}

/* The feature's last run may have passed on other files than those that show. */
static gboolean
has_outdated_pass (const TdadReview *self)
{
  const TdadResult *result = self->explanation->result;

  return result != NULL && result->end == TDAD_RUN_COMPLETE
         && tdad_result_count (result, TDAD_TEST_PASSED) == result->tests->len
         && (self->kind == TDAD_REVIEW_JOB || self->feature->state != TDAD_STATE_GREEN);
}

static void
read_evidence (TdadReview *self)
{
  const TdadExplanation *explanation = self->explanation;
  gboolean is_current = self->item->is_current && self->spec == NULL;

  if (self->run != NULL) {
    self->result = self->run->result;
    self->scenarios = tdad_scenario_results_new (self->run->spec, self->result);
  } else if (is_current && !has_outdated_pass (self)) {
    self->result = explanation->result;
    self->scenarios = g_ptr_array_ref (explanation->scenarios);
  }
  if (is_current && (self->kind == TDAD_REVIEW_JOB || self->kind == TDAD_REVIEW_LANDING))
    self->strength = explanation->strength;
}

static char *
make_stamp (const TdadReview *self)
{
  const char *parts[]
      = { self->work, self->question.heading, self->question.reason, self->diff, self->spec };
  g_autoptr (GChecksum) hash = g_checksum_new (G_CHECKSUM_SHA256);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    const char *part = parts[i] != NULL ? parts[i] : "";

    g_checksum_update (hash, (const guchar *)part, (gssize)strlen (part) + 1);
  }
  return g_strdup (g_checksum_get_string (hash));
}

TdadReview *
tdad_review_load (TdadStatus *status, TdadInboxItem *item, GError **error)
{
  const TdadNode *node = tdad_project_find_feature (status->project, item->key, error);
  g_autoptr (TdadReview) self = g_atomic_rc_box_new0 (TdadReview);

  self->item = tdad_inbox_item_ref (item);
  self->status = tdad_status_ref (status);
  if (node == NULL
      || (self->explanation = tdad_explain_without_job_diff (status->project, node, error)) == NULL)
    return NULL;
  self->feature = tdad_status_get (status, node);

  if (item->is_landing) {
    read_landing (self, item->commit);
    self->question.takes_note = !item->is_reverted;
    self->question.labels[TDAD_CHOICE_REJECT] = item->is_reverted ? NULL : _("Request Changes");
  } else {
    read_open_work (self);
  }
  if (self->work == NULL)
    self->work = g_strdup (item->id);
  if (self->versions != NULL)
    read_diff (self);
  if (!item->is_landing && self->feature->decision == TDAD_DECISION_SPEC)
    read_spec (self);
  read_evidence (self);
  self->draft
      = tdad_store_read_review_text (get_root (self), self->work, TDAD_REVIEW_TEXT_DRAFT, NULL);
  self->stamp = make_stamp (self);
  return g_steal_pointer (&self);
}

gboolean
tdad_review_is_answerable (const TdadReview *self)
{
  for (TdadChoice choice = 0; choice < TDAD_N_CHOICES; choice++)
    if (choice != TDAD_CHOICE_START && self->question.labels[choice] != NULL)
      return TRUE;
  return FALSE;
}
