#pragma once
#include "agent/tdad-manual-step.h"
#include "ui/model/tdad-background-call.h"
#include <gtk/gtk.h>

/* Makes the step's prompt in a thread, puts it on the clipboard, and says so or why it cannot. */
void tdad_prompt_copy (GtkWidget *widget, TdadProject *project, const TdadNode *feature,
                       TdadStep step, gboolean for_chat);

/* For the `done` of any background call whose result is a prompt. Copies the prompt, or shows the
 * error. @confirmation is the toast's text, unless @for_chat is set. */
void tdad_prompt_copy_deliver (GtkWidget *widget, const TdadBackgroundCall *call, gboolean for_chat,
                               const char *confirmation);
