#pragma once
#include "project/tdad-project.h"
#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

/* How the parts of Insights name what a row of the report is about, and lead to it. */

/* The title of the row's `feature`; NULL if it has none. */
char *tdad_insight_dup_feature (const TdadProject *project, JsonObject *row);

/* These do nothing for a row without a `feature`, or without a `log`, and then return FALSE. */
gboolean tdad_insight_link_feature (GtkWidget *actionable, JsonObject *row);
gboolean tdad_insight_link_log (GtkWidget *actionable, JsonObject *row, const char *title);

/* The style sheet's colour for an agent's step, by its id. None is like green, red or amber. */
const char *tdad_insight_get_step_color (const char *step);
