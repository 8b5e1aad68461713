#pragma once
#include <gtk/gtk.h>

/* Binds keys to the `graph` and `canvas` actions of @page. */
void tdad_canvas_shortcuts_attach (GtkWidget *page);
