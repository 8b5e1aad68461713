#pragma once
#include "review/tdad-review.h"
#include "ui/model/tdad-subject.h"
#include <gtk/gtk.h>

/* What to read before the change: the question, the agents' notes, the flags, and a line of
 * evidence. The widget is as tall as its content, up to a limit, beyond which it scrolls. */
#define TDAD_TYPE_REVIEW_BRIEF (tdad_review_brief_get_type ())
G_DECLARE_FINAL_TYPE (TdadReviewBrief, tdad_review_brief, TDAD, REVIEW_BRIEF, GtkWidget)

void tdad_review_brief_bind (TdadReviewBrief *self, TdadSubject *subject);
void tdad_review_brief_show (TdadReviewBrief *self, const TdadReview *review);
