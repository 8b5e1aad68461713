#pragma once
#include "review/tdad-review-draft.h"
#include "review/tdad-review.h"
#include <adwaita.h>

/* What a review is about: a diff with the user's comments, or a spec that can be edited. Signals:
 *
 *   edited ()                                  a comment, or the spec
 *   open-file (const char *path, guint line)
 */
#define TDAD_TYPE_CHANGE_PANE (tdad_change_pane_get_type ())
G_DECLARE_FINAL_TYPE (TdadChangePane, tdad_change_pane, TDAD, CHANGE_PANE, AdwBin)

/* With a NULL @draft, what the user has written stays as it is. */
void tdad_change_pane_show (TdadChangePane *self, TdadReview *review, const TdadReviewDraft *draft);

/* Saves the comment that is being written, if there is one. */
void tdad_change_pane_finish_comment (TdadChangePane *self);
void tdad_change_pane_fill_draft (TdadChangePane *self, TdadReviewDraft *draft);

/* Between the whole change, and what is new since the user's last review. */
void tdad_change_pane_toggle_since (TdadChangePane *self);
void tdad_change_pane_find (TdadChangePane *self);
void tdad_change_pane_go_to_file (TdadChangePane *self, const char *path);
