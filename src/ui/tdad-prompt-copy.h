#pragma once
#include "agent/tdad-manual-step.h"
#include "ui/model/tdad-background-call.h"
#include <gtk/gtk.h>

/* Makes the step's prompt in a thread, puts it on the clipboard, and says so or why it cannot. */
void tdad_prompt_copy (GtkWidget *widget, TdadProject *project, const TdadNode *feature,
                       TdadStep step, gboolean for_chat);

/* The end of such a background call, whose result is the prompt. @confirmation is for one that is
 * not
 * @for_chat. */
void tdad_prompt_copy_deliver (GtkWidget *widget, const TdadBackgroundCall *call, gboolean for_chat,
                               const char *confirmation);
