#pragma once
#include "ui/features/tdad-feature-table.h"
#include <adwaita.h>

/* Shows a TdadFeatureTable as rows. Columns are hidden when the list is narrow, and a column
 * that would be empty for every feature is left out. Clicking a heading sets the table's order. */
#define TDAD_TYPE_FEATURE_LIST (tdad_feature_list_get_type ())
G_DECLARE_FINAL_TYPE (TdadFeatureList, tdad_feature_list, TDAD, FEATURE_LIST, AdwBin)

GtkWidget *tdad_feature_list_new (TdadFeatureTable *table);
