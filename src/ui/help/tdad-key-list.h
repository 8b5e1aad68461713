#pragma once
#include <gtk/gtk.h>

/* Shows a modal window with a searchable list of the keys in tdad-commands.h. */
void tdad_key_list_present (GtkWindow *parent);
