#pragma once
#include <gtk/gtk.h>

/* Stretches of colour, side by side from the left. The style sheet gives its size and corners. */
#define TDAD_TYPE_BAR (tdad_bar_get_type ())
G_DECLARE_FINAL_TYPE (TdadBar, tdad_bar, TDAD, BAR, GtkWidget)

GtkWidget *tdad_bar_new (void);

/* @color is the static name of one in the style sheet, and @share a part of the whole width. */
void tdad_bar_add (TdadBar *self, const char *color, double share);

/* An entry of a legend: a dot and @text. Its last child is the label. */
GtkWidget *tdad_legend_entry_new (const char *color, const char *text);
