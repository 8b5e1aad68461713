#pragma once
#include "ui/features/tdad-feature-table.h"
#include <adwaita.h>

/* A table's features in rows. Columns give way when it is narrow, and one that would be empty for
 * every feature is left out. A click on a heading sets the table's order. */
#define TDAD_TYPE_FEATURE_LIST (tdad_feature_list_get_type ())
G_DECLARE_FINAL_TYPE (TdadFeatureList, tdad_feature_list, TDAD, FEATURE_LIST, AdwBin)

GtkWidget *tdad_feature_list_new (TdadFeatureTable *table);
