#pragma once
#include "ui/features/tdad-feature-rows.h"
#include <adwaita.h>

/* Scrolls a column view or a grid view whose rows are all as high, and adds what GTK 4.8 lacks:
 * what is on the screen stays there when rows move, Tab passes all rows at once, and a row can be
 * given the focus. Grabbing the focus gives it to the first selected row, if there is one. */
#define TDAD_TYPE_FEATURE_SCROLLER (tdad_feature_scroller_get_type ())
G_DECLARE_FINAL_TYPE (TdadFeatureScroller, tdad_feature_scroller, TDAD, FEATURE_SCROLLER, AdwBin)

/* Takes @view, and makes @rows its model. */
TdadFeatureScroller *tdad_feature_scroller_new (GtkWidget *view, TdadFeatureRows *rows);

TdadFeatureRows *tdad_feature_scroller_get_rows (TdadFeatureScroller *self);

/* Scrolls to the first selected row, and returns whether there is one. */
gboolean tdad_feature_scroller_reveal (TdadFeatureScroller *self);

/* Selects only the row that is @y pixels below the top, or else the last, and focuses it. */
void tdad_feature_scroller_select_at (TdadFeatureScroller *self, double y);
