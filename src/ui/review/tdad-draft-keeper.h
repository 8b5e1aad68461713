#pragma once
#include "review/tdad-review-draft.h"
#include "review/tdad-review.h"
#include <gtk/gtk.h>

/* Stores a window's drafts in a thread. It also keeps them in memory, because a TdadReview may have
 * been loaded before its draft was last stored. */
typedef struct TdadDraftKeeper TdadDraftKeeper;

/* Failures are shown in the window of @widget, which must outlive it. */
TdadDraftKeeper *tdad_draft_keeper_new (GtkWidget *widget);
void tdad_draft_keeper_free (TdadDraftKeeper *self);

TdadReviewDraft *tdad_draft_keeper_dup (TdadDraftKeeper *self, const TdadReview *review);

/* A NULL @draft is an empty one. */
void tdad_draft_keeper_put (TdadDraftKeeper *self, const TdadReview *review,
                            const TdadReviewDraft *draft);
