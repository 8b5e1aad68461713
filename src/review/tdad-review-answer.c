#include "review/tdad-review-answer.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include "graph/tdad-lookup.h"
#include "job/tdad-change-request.h"
#include "service/tdad-request.h"
#include "store/tdad-store-reviews.h"
#include "workspace/tdad-spec-edit.h"
#include <glib/gi18n.h>

static TdadReview *
load_again (const TdadReview *seen, GError **error)
{
  g_autoptr (TdadStatus) status = tdad_status_load (seen->status->project->root);
  g_autoptr (TdadReview) now = tdad_review_load (status, seen->item, error);

  if (now == NULL || g_str_equal (now->stamp, seen->stamp))
    return g_steal_pointer (&now);
  tdad_fail_invalid (
      error, _("“%s” has changed since you opened it; read the new version, then answer again"),
      seen->item->title);
  return NULL;
}

static char *
dup_note (const TdadReview *review, const TdadReviewDraft *draft, GError **error)
{
  const char *note = draft->note;

  /* The first line of a requested change becomes a commit's subject, so this text is not
   * translated. */
  if (tdad_text_is_blank (note))
    note = review->item->is_landing && draft->comments->len > 0 ? "Address the review’s comments"
                                                                : "";
  return review->diff->versions != NULL
             ? tdad_line_comments_dup_note (draft->comments, review->diff->versions, note, error)
             : g_strdup (note);
}

/* The answer has already been given, so errors here are ignored. */
static void
remember (const TdadReview *review, TdadChoice choice)
{
  const char *root = review->status->project->root;
  gboolean was_change
      = review->feature->decision == TDAD_DECISION_DIFF && !review->item->is_landing;
  g_autofree char *versions = was_change && review->diff->versions != NULL
                                  ? tdad_change_versions_format (review->diff->versions)
                                  : NULL;
  g_autofree char *approval = tdad_inbox_item_dup_approval (review->item);

  tdad_store_write_review_text (root, review->work, TDAD_REVIEW_TEXT_DRAFT, NULL, NULL);
  if (versions != NULL)
    tdad_store_write_review_text (root, review->work, TDAD_REVIEW_TEXT_REVIEWED, versions, NULL);
  if (was_change && choice == TDAD_CHOICE_APPROVE)
    tdad_store_write_seen (root, (const char *[]){ approval, NULL }, TRUE, NULL);
  if (review->item->is_landing)
    tdad_store_write_seen (root, (const char *[]){ review->item->id, NULL }, TRUE, NULL);
}

char *
tdad_review_answer (const TdadReview *seen, TdadChoice choice, const TdadReviewDraft *draft,
                    GError **error)
{
  g_return_val_if_fail (choice != TDAD_CHOICE_START && seen->question.labels[choice] != NULL, NULL);

  g_autoptr (TdadReview) now = load_again (seen, error);
  gboolean sends_draft = choice != TDAD_CHOICE_RESET && seen->question.takes_note;
  g_autofree char *note = now != NULL && sends_draft ? dup_note (now, draft, error) : NULL;

  if (now == NULL || (sends_draft && note == NULL))
    return NULL;

  const TdadProject *project = now->status->project;
  /* An edit of an earlier spec applies only after the user has restored it on the page. */
  if (now->spec != NULL && draft->spec != NULL && g_strcmp0 (draft->spec_before, now->spec) == 0
      && !tdad_spec_edit_apply (project, now->feature->node, draft->spec, error))
    return NULL;

  g_autofree char *target = tdad_node_dup_target (now->feature->node);
  char *sentence = now->item->is_landing
                       ? tdad_change_request (project->root, target, note, error)
                       : tdad_request_answer (project->root, target, choice, note, error);
  if (sentence != NULL)
    remember (seen, choice);
  return sentence;
}

gboolean
tdad_review_check_spec_unedited (const char *root, const char *key, GError **error)
{
  g_autoptr (TdadRecord) record = tdad_store_read_record (root, key, NULL);

  if (record == NULL || record->decision != TDAD_DECISION_SPEC || record->job_id == NULL)
    return TRUE;

  g_autofree char *stored
      = tdad_store_read_review_text (root, record->job_id, TDAD_REVIEW_TEXT_DRAFT, NULL);
  g_autoptr (TdadReviewDraft) draft = tdad_review_draft_parse (stored);

  return draft->spec == NULL
         || tdad_fail_invalid (error, "%s",
                               _("You have edited this spec in Review. Approve it there, or "
                                 "discard your edits first."));
}
