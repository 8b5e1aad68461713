#pragma once
#include "ui/tdad-view-context.h"

/* The jobs of the run that is going on, or of the last one. Its targets are a feature's key, and
 * this for the run as a whole. No key starts with a slash. */
#define TDAD_AGENTS_RUN "/run"

GtkWidget *tdad_agents_view_new (const TdadViewContext *context);

/* The jobs that are running. */
guint tdad_agents_view_count (const TdadViewContext *context, char **description);
