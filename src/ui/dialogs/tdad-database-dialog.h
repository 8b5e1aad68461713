#pragma once
#include "ui/dialogs/tdad-trust-dialog.h"

/* Calls @proceed once the user has agreed to the databases on other machines that the project's
 * .env names: unasked if there is none, and never if they decline. Frees @data either way. */
void tdad_database_dialog_ask (GtkWidget *widget, TdadProject *project, TdadTrustedFunc proceed,
                               gpointer data, GDestroyNotify free_data);
