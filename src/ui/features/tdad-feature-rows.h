#pragma once
#include "ui/features/tdad-feature-item.h"
#include "ui/features/tdad-feature-table.h"
#include <gtk/gtk.h>

/* Some of a table's features as a GtkSelectionModel of TdadFeatureItems, which are made on demand.
 *
 * With a newer status each feature keeps its item, and so its widget and the focus. With another
 * query or order each position keeps its item instead, which spares making widgets. Signals:
 *
 *   moving (GArray *positions)   before a newer status moves rows: the new guint position for each
 *                                old one, or GTK_INVALID_LIST_POSITION
 *   rearranged ()
 */
#define TDAD_TYPE_FEATURE_ROWS (tdad_feature_rows_get_type ())
G_DECLARE_FINAL_TYPE (TdadFeatureRows, tdad_feature_rows, TDAD, FEATURE_ROWS, GObject)

/* A feature belongs if it has none of the traits @excluded, and all of those @required. */
TdadFeatureRows *tdad_feature_rows_new (TdadFeatureTable *table, TdadTraits excluded,
                                        TdadTraits required);

TdadFeatureTable *tdad_feature_rows_get_table (TdadFeatureRows *self);

/* GTK_INVALID_LIST_POSITION if none is selected. */
guint tdad_feature_rows_find_selected (TdadFeatureRows *self);
