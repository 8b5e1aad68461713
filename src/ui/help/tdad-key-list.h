#pragma once
#include <gtk/gtk.h>

/* Shows the window that lists every key. */
void tdad_key_list_present (GtkWindow *parent);
