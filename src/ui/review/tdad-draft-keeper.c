#include "ui/review/tdad-draft-keeper.h"
#include "store/tdad-store-reviews.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include <glib/gi18n.h>

struct TdadDraftKeeper {
  GtkWidget *widget;
  GHashTable *texts; /* by work; NULL for an empty draft */
};

TdadDraftKeeper *
tdad_draft_keeper_new (GtkWidget *widget)
{
  TdadDraftKeeper *self = g_new0 (TdadDraftKeeper, 1);

  self->widget = widget;
  self->texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
tdad_draft_keeper_free (TdadDraftKeeper *self)
{
  g_hash_table_unref (self->texts);
  g_free (self);
}

static const char *
get_text (TdadDraftKeeper *self, const TdadReview *review)
{
  return g_hash_table_contains (self->texts, review->work)
             ? g_hash_table_lookup (self->texts, review->work)
             : review->draft;
}

TdadReviewDraft *
tdad_draft_keeper_dup (TdadDraftKeeper *self, const TdadReview *review)
{
  return tdad_review_draft_parse (get_text (self, review));
}

static gpointer
store (const TdadBackgroundCall *call, GError **error)
{
  tdad_store_write_review_text (call->root, call->name, TDAD_REVIEW_TEXT_DRAFT, call->text, error);
  return NULL;
}

static void
on_stored (gpointer widget, TdadBackgroundCall *call)
{
  tdad_feedback_failure (widget, _("Your Comments Were Not Saved"), call->error);
}

void
tdad_draft_keeper_put (TdadDraftKeeper *self, const TdadReview *review,
                       const TdadReviewDraft *draft)
{
  g_autofree char *text = draft ? tdad_review_draft_format (draft) : NULL;

  if (g_strcmp0 (text, get_text (self, review)) == 0)
    return;
  tdad_background_call_start (self->widget,
                              &(TdadBackgroundCall){ store, on_stored, .is_in_turn = TRUE,
                                                     .root = review->status->project->root,
                                                     .name = review->work, .text = text });
  g_hash_table_insert (self->texts, g_strdup (review->work), g_steal_pointer (&text));
}
