#pragma once
#include <gtk/gtk.h>

/* Gives a screen reader @name for each button within @widget that has the style class @style.
 * libadwaita 1.2 leaves some of its own without one. */
void tdad_name_inner_buttons (GtkWidget *widget, const char *style, const char *name);
