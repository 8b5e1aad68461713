#pragma once
#include "ui/model/tdad-control.h"
#include "ui/model/tdad-navigator.h"
#include <gtk/gtk.h>

/* Gives @widget the actions run.selected, run.folder, run.all and run.stale. Each asks for consent,
 * then runs its features in one go; it is enabled while it has some, and nothing else runs. */
void tdad_run_actions_install (GtkWidget *widget, TdadNavigator *navigator, TdadControl *control);
