#pragma once
#include <gtk/gtk.h>

/* Gives @paned's end child the size in @key each time it appears, and stores the size that the user
 * drags it to. */
void tdad_pane_remember (GtkPaned *paned, GSettings *state, const char *key);
