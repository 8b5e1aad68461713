#pragma once
#include "ui/editing/tdad-editor.h"
#include <gtk/gtk.h>

/* Moves @nodes into @folder, as tdad_editor_move() does; all are of @status. Asks first if that
 * breaks a seal. */
void tdad_confirm_move (GtkWidget *parent, TdadEditor *editor, TdadStatus *status, GPtrArray *nodes,
                        const TdadNode *folder, TdadPlaces *places);
