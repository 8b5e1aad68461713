#include "review/tdad-review.h"

#include "base/tdad-text.h"
#include "git/tdad-git.h"
#include "project/tdad-feature-files.h"
#include "store/tdad-store-reviews.h"
#include <glib/gi18n.h>

static void
clear_review (gpointer data)
{
  TdadReview *self = data;

  g_clear_pointer (&self->scenarios, g_ptr_array_unref);
  g_clear_pointer (&self->run, tdad_passing_run_free);
  g_clear_pointer (&self->diff, tdad_feature_diff_free);
  g_clear_pointer (&self->reviewed, tdad_change_versions_free);
  g_clear_pointer (&self->explanation, tdad_explanation_free);
  tdad_inbox_item_unref (self->item);
  tdad_status_unref (self->status);
  g_free (self->work);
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

static TdadPassingRun *
load_run_of_commit (const char *root, const char *commit)
{
  g_autofree char *job = tdad_git_run (root, NULL, "log", "-1", "--no-show-signature",
                                       "--format=%(trailers:key=Tdad-Job,valueonly)",
                                       "--end-of-options", commit, "--", NULL);

  return job != NULL ? tdad_passing_run_load (root, job) : NULL;
}

/* A job's passing run says nothing about commits that the user has added since. */
static void
read_passing_run (TdadReview *self)
{
  const TdadFeatureDiff *diff = self->diff;

  if (diff->kind == TDAD_FEATURE_DIFF_LANDING && diff->id != NULL) {
    self->run = load_run_of_commit (get_root (self), diff->id);
    self->has_passed_checks = TRUE;
  } else if (diff->kind == TDAD_FEATURE_DIFF_JOB && !diff->has_untested_commits) {
    self->run = tdad_passing_run_load (get_root (self), diff->id);
    self->has_passed_checks = self->explanation->record->decision == TDAD_DECISION_DIFF
                              || self->feature->condition == TDAD_CONDITION_STAGED
                              || self->feature->condition == TDAD_CONDITION_IN_REVIEW;
  }
}

static void
read_reviewed_versions (TdadReview *self)
{
  g_autofree char *now = tdad_change_versions_format (self->diff->versions);
  g_autofree char *reviewed
      = tdad_store_read_review_text (get_root (self), self->work, TDAD_REVIEW_TEXT_REVIEWED, NULL);

  if (g_strcmp0 (now, reviewed) != 0)
    self->reviewed = tdad_change_versions_parse (get_root (self), reviewed);
}

static void
read_spec (TdadReview *self)
{
  const TdadProject *project = self->status->project;
  g_autofree char *path = tdad_feature_find_file (project, self->feature->node, TDAD_FILE_SPEC);
  g_autoptr (GBytes) content
      = self->diff->versions != NULL && self->diff->versions->files == NULL
            ? tdad_change_versions_read (self->diff->versions, path, TDAD_SIDE_AFTER)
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

/* The feature's last run may have passed on other files than those in the diff. Such a pass is no
 * evidence for the diff. */
static gboolean
has_outdated_pass (const TdadReview *self)
{
  const TdadResult *result = self->explanation->result;

  return result != NULL && result->end == TDAD_RUN_COMPLETE
         && tdad_result_count (result, TDAD_TEST_PASSED) == result->tests->len
         && (self->diff->kind == TDAD_FEATURE_DIFF_JOB || self->feature->state != TDAD_STATE_GREEN);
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
  if (is_current
      && (self->diff->kind == TDAD_FEATURE_DIFF_JOB
          || self->diff->kind == TDAD_FEATURE_DIFF_LANDING))
    self->strength = explanation->strength;
}

static char *
make_stamp (const TdadReview *self)
{
  /* A question about an edited description is about that description. */
  const char *description
      = self->feature->built_from != NULL ? self->feature->node->description : NULL;
  const char *parts[] = { description,           self->work,       self->question.heading,
                          self->question.reason, self->diff->text, self->spec };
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
  if (node == NULL || (self->explanation = tdad_explain (status->project, node, error)) == NULL)
    return NULL;
  self->feature = tdad_status_get (status, node);

  if (item->is_landing) {
    self->diff = tdad_feature_diff_load_landing (get_root (self), item->commit);
    self->question.takes_note = !item->is_reverted;
    self->question.labels[TDAD_CHOICE_REJECT] = item->is_reverted ? NULL : _("Request Changes");
  } else {
    self->diff = tdad_feature_diff_load (status, node, self->explanation);
    self->question = tdad_question_make (status, node, self->explanation);
  }
  self->work = g_strdup (item->is_landing || self->diff->id == NULL ? item->id : self->diff->id);
  if (self->diff->versions != NULL)
    read_reviewed_versions (self);
  if (!item->is_landing && self->feature->decision == TDAD_DECISION_SPEC)
    read_spec (self);
  read_passing_run (self);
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
