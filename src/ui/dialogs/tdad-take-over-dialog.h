#pragma once
#include "project/tdad-project.h"
#include <gtk/gtk.h>

/* Asks the user, then brings the unfinished work on @feature into their checkout, and says how
 * that went. See job/tdad-take-over.h. */
void tdad_take_over_dialog_show (GtkWidget *widget, const TdadProject *project,
                                 const TdadNode *feature);
