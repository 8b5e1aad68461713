#pragma once
#include "ui/model/tdad-navigator.h"
#include <adwaita.h>

/* The view beside the canvas: the report as charts. It reads the history, in a thread, only while
 * it is shown. */
#define TDAD_TYPE_INSIGHTS (tdad_insights_get_type ())
G_DECLARE_FINAL_TYPE (TdadInsights, tdad_insights, TDAD, INSIGHTS, AdwBin)

GtkWidget *tdad_insights_new (TdadNavigator *navigator);
