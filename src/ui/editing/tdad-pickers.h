#pragma once
#include "ui/editing/tdad-editor.h"
#include <gtk/gtk.h>

/* Dialogs that find a node anywhere in the project. Nodes are of the navigator's status. */

/* Makes @dependant depend on the one that the user picks. */
void tdad_pick_prerequisite (GtkWidget *parent, TdadEditor *editor, const TdadNode *dependant);
