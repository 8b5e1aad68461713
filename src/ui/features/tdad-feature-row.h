#pragma once
#include "ui/features/tdad-feature-item.h"
#include <gtk/gtk.h>

/* The widgets that GTK makes for TdadFeatureItems: a row of the list, or a card's holder. */

typedef void (*TdadFeatureSetUp) (gpointer data, GtkListItem *list_item);
typedef void (*TdadFeatureShow) (GtkListItem *list_item, TdadFeatureItem *item);

/* Calls @show when a list item is bound, and whenever its item changes. */
GtkListItemFactory *tdad_feature_factory_new (TdadFeatureSetUp set_up, TdadFeatureShow show,
                                              gpointer data);

/* For a TdadFeatureShow. Gives @row its accessible name and its tooltip. */
void tdad_feature_row_describe (GtkWidget *row, GtkListItem *list_item);

/* The list item of the described row that @widget is or is in, else NULL. @row may be NULL. */
GtkListItem *tdad_feature_row_find (GtkWidget *widget, GtkWidget **row);

/* Selects only that row, and focuses it. */
void tdad_feature_row_select (GtkWidget *row);
