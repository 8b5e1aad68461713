#pragma once
#include "ui/insights/tdad-trend.h"
#include <gtk/gtk.h>

/* A chart over time, under a title and a legend. The legend has the values of the last period, or
 * of the one that the pointer or the arrow keys choose. */
#define TDAD_TYPE_TREND_CHART (tdad_trend_chart_get_type ())
G_DECLARE_FINAL_TYPE (TdadTrendChart, tdad_trend_chart, TDAD, TREND_CHART, GtkWidget)

void tdad_trend_chart_set_up (TdadTrendChart *self, const char *title, const TdadTrendKind *kind);
void tdad_trend_chart_show (TdadTrendChart *self, JsonObject *report);
