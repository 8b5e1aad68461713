#pragma once
#include "review/tdad-review.h"
#include "ui/model/tdad-navigator.h"
#include "ui/model/tdad-subject.h"
#include <adwaita.h>

/* The evidence beside a change: its scenarios with their run and its screenshots, the checks, the
 * strength, and the feature's story. */
#define TDAD_TYPE_REVIEW_DETAILS (tdad_review_details_get_type ())
G_DECLARE_FINAL_TYPE (TdadReviewDetails, tdad_review_details, TDAD, REVIEW_DETAILS, AdwBin)

void tdad_review_details_bind (TdadReviewDetails *self, TdadSubject *subject,
                               TdadNavigator *navigator);
void tdad_review_details_show (TdadReviewDetails *self, const TdadReview *review,
                               gboolean is_other);
