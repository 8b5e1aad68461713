#pragma once
#include "ui/features/tdad-feature-table.h"
#include <gtk/gtk.h>

/* A button for each trait that the project's features have, with the number that pressing it would
 * show. Each activates `features.filter` with that query. */
#define TDAD_TYPE_FILTER_CHIPS (tdad_filter_chips_get_type ())
G_DECLARE_FINAL_TYPE (TdadFilterChips, tdad_filter_chips, TDAD, FILTER_CHIPS, GtkBox)

void tdad_filter_chips_bind (TdadFilterChips *self, TdadFeatureTable *table);
