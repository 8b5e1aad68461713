#pragma once
#include "ui/model/tdad-navigator.h"
#include <gtk/gtk.h>

/* Asks the user to trust the commands in the project's settings. Anything in the window that
 * runs those commands must go through tdad_trust_dialog_ask() first. */

typedef void (*TdadTrustedFunc) (GtkWidget *widget, TdadProject *project, gpointer data);

/* Calls @proceed with the newest project once the user has agreed to its commands: unasked if they
 * already have, and never if they decline. Frees @data either way. */
void tdad_trust_dialog_ask (GtkWidget *widget, TdadNavigator *navigator, TdadTrustedFunc proceed,
                            gpointer data, GDestroyNotify free_data);
