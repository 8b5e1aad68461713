#pragma once
#include "ops/tdad-manual-step.h"
#include <gtk/gtk.h>

/* Makes the step's prompt in a thread, puts it on the clipboard, and says so or why it cannot. */
void tdad_prompt_copy (GtkWidget *widget, TdadProject *project, const TdadNode *feature,
                       TdadStep step, gboolean for_chat);
