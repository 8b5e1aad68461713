#pragma once
#include <gtk/gtk.h>

/* Starts the app, or the waiting change of the feature @key, and opens it in the browser. The app
 * runs for as long as the dialog is open, and the window stays usable. @key may be NULL. */
void tdad_preview_dialog_show (GtkWidget *parent, const char *root, const char *key);
