#pragma once
#include "ui/features/tdad-feature-table.h"
#include <adwaita.h>

/* A table's features as cards, in a column for each kind of state. */
#define TDAD_TYPE_FEATURE_BOARD (tdad_feature_board_get_type ())
G_DECLARE_FINAL_TYPE (TdadFeatureBoard, tdad_feature_board, TDAD, FEATURE_BOARD, AdwBin)

GtkWidget *tdad_feature_board_new (TdadFeatureTable *table);
