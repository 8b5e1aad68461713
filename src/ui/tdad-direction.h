#pragma once
#include <gtk/gtk.h>

/* For code, commands and time axes, which read the same way in every language. GTK does not hand a
 * direction down, so this also sets it on the children that @widget has now. Returns @widget. */
GtkWidget *tdad_keep_left_to_right (gpointer widget);
