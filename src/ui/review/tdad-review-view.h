#pragma once
#include "ui/tdad-view-context.h"
#include <adwaita.h>

/* The Review view: the inbox, and one of its items. Its target for `view.go` is a feature's key. */
#define TDAD_TYPE_REVIEW_VIEW (tdad_review_view_get_type ())
G_DECLARE_FINAL_TYPE (TdadReviewView, tdad_review_view, TDAD, REVIEW_VIEW, AdwBin)

GtkWidget *tdad_review_view_new (const TdadViewContext *context);

/* How many features need the user. @description may be NULL. */
guint tdad_review_view_count (const TdadViewContext *context, char **description);
