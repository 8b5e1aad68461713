#pragma once
#include "project/tdad-project.h"
#include <gtk/gtk.h>

/* Lets the user edit the commit message with which @feature's waiting change will land. */
void tdad_message_dialog_open (GtkWidget *parent, TdadProject *project, const TdadNode *feature);
