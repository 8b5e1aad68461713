#pragma once
#include "project/tdad-project.h"
#include <gtk/gtk.h>

/* Asks what should be different about @feature, and requests that change. */
void tdad_change_dialog_show (GtkWidget *parent, const TdadProject *project,
                              const TdadNode *feature);
