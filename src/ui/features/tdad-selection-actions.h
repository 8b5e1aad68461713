#pragma once
#include "ui/features/tdad-feature-table.h"
#include "ui/tdad-view-context.h"

/* Gives @widget the actions `selection.*`, which act on the features that @table has selected. */
void tdad_selection_actions_install (GtkWidget *widget, TdadFeatureTable *table,
                                     const TdadViewContext *context);
