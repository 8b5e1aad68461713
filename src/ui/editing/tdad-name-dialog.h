#pragma once
#include "ui/editing/tdad-editor-edits.h"
#include "ui/editing/tdad-editor.h"
#include <adwaita.h>

/* Asks for a node's title. Nodes are of the navigator's status. */
#define TDAD_TYPE_NAME_DIALOG (tdad_name_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TdadNameDialog, tdad_name_dialog, TDAD, NAME_DIALOG, AdwWindow)

/* Fills in the title and the description of @card, and adds it. */
void tdad_name_dialog_add (GtkWidget *parent, TdadEditor *editor, const TdadNewCard *card);

void tdad_name_dialog_rename (GtkWidget *parent, TdadEditor *editor, const TdadNode *node);
