#pragma once
#include "ui/tdad-view-context.h"
#include <adwaita.h>

/* Every feature of the project, as a list or a board, with a filter and actions on a selection.
 * Its target, as a TdadView, is a query. */
#define TDAD_TYPE_FEATURES_VIEW (tdad_features_view_get_type ())
G_DECLARE_FINAL_TYPE (TdadFeaturesView, tdad_features_view, TDAD, FEATURES_VIEW, AdwBin)

GtkWidget *tdad_features_view_new (const TdadViewContext *context);
