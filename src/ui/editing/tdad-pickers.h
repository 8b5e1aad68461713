#pragma once
#include "ui/editing/tdad-editor.h"
#include <gtk/gtk.h>

/* Dialogs that find a node anywhere in the project. Nodes are of the navigator's status. */

/* Makes @dependant depend on the one that the user picks. */
void tdad_pick_prerequisite (GtkWidget *parent, TdadEditor *editor, const TdadNode *dependant);

/* Makes the one that the user picks depend on @prerequisite. */
void tdad_pick_dependant (GtkWidget *parent, TdadEditor *editor, const TdadNode *prerequisite);

/* Selects it, in whichever folder it is. */
void tdad_pick_to_show (GtkWidget *parent, TdadEditor *editor);

/* Moves @nodes to the folder that the user picks. */
void tdad_pick_folder (GtkWidget *parent, TdadEditor *editor, GPtrArray *nodes);
