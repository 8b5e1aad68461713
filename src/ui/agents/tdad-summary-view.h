#pragma once
#include "autopilot/tdad-summary.h"
#include "graph/tdad-graph.h"
#include <gtk/gtk.h>

/* How a run of Auto-Pilot ended, with a row that leads to each feature. @graph gives the titles. */
GtkWidget *tdad_summary_view_new (const TdadSummary *summary, const TdadGraph *graph);
