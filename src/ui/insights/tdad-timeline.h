#pragma once
#include "project/tdad-project.h"
#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

/* A run of Auto-Pilot, with a lane for each job. A lane's name leads to the feature, and each
 * stretch to its log. */
#define TDAD_TYPE_TIMELINE (tdad_timeline_get_type ())
G_DECLARE_FINAL_TYPE (TdadTimeline, tdad_timeline, TDAD, TIMELINE, GtkWidget)

#define TDAD_TIMELINE_MAX_LANES 16

/* @run is the report's `autopilot`. Shows its jobs from @first on, as many as it takes, and adds an
 * entry to @legend, which may be NULL, for each kind of stretch among them. */
GtkWidget *tdad_timeline_new (const TdadProject *project, JsonObject *run, guint first,
                              GtkBox *legend);
