#pragma once
#include <gtk/gtk.h>

/* Puts children side by side, and starts a new line when one is full. */
#define TDAD_TYPE_WRAP_LAYOUT (tdad_wrap_layout_get_type ())
G_DECLARE_FINAL_TYPE (TdadWrapLayout, tdad_wrap_layout, TDAD, WRAP_LAYOUT, GtkLayoutManager)

/* With 0 for @cell_width, each child has its natural width. Otherwise the children of a line fill
 * it in equal parts, which are at least so wide where there is room. */
GtkLayoutManager *tdad_wrap_layout_new (int spacing, int cell_width);
