#pragma once
#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

/* The headline figures, a tile each, named `Regressions: 1`. Makes the tiles at the first call. */
void tdad_insight_tiles_show (GtkBox *row, JsonObject *report);
