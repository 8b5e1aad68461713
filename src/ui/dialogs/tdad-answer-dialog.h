#pragma once
#include "ui/editing/tdad-editor.h"
#include <adwaita.h>

#define TDAD_TYPE_ANSWER_DIALOG (tdad_answer_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TdadAnswerDialog, tdad_answer_dialog, TDAD, ANSWER_DIALOG, AdwWindow)

/* Reads a chat's answer from the clipboard, and shows its diff or why it is refused. Writing it is
 * an edit of @editor's, and so can be undone. */
void tdad_answer_dialog_paste (GtkWidget *parent, TdadEditor *editor);
