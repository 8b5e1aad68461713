#pragma once
#include <gtk/gtk.h>

/* A layout that puts a widget's children in one row, or in two columns where that does not fit. */
GtkLayoutManager *tdad_folding_row_layout_new (void);
