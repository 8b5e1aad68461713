#pragma once
#include "status/tdad-status.h"
#include <gtk/gtk.h>

/* Finds a command or a feature by typing. It offers the commands whose action is enabled in some
 * part of @workbench that is on screen. */
void tdad_palette_present (GtkWidget *workbench, TdadStatus *status);
