#pragma once
#include "autopilot/tdad-summary.h"
#include "status/tdad-status.h"
#include <gtk/gtk.h>

/* How a run of Auto-Pilot ended, with a row that leads to each feature as it is in @status. */
GtkWidget *tdad_summary_view_new (const TdadSummary *summary, const TdadStatus *status);

/* Only for comparing: it changes when a row's badge would. */
char *tdad_summary_view_dup_looks (const TdadSummary *summary, const TdadStatus *status);
