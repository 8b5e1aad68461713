#pragma once
#include "ui/insights/tdad-trend.h"
#include <gtk/gtk.h>

/* The drawing of a trend that has at least one period, in @box of @widget, axes included. */

/* @marked is the period to highlight, or -1. */
void tdad_trend_plot_draw (const TdadTrend *trend, GtkWidget *widget, GtkSnapshot *snapshot,
                           const graphene_rect_t *box, int marked);

/* The period nearest to @x. */
int tdad_trend_plot_find (const TdadTrend *trend, GtkWidget *widget, const graphene_rect_t *box,
                          double x);
