#pragma once
#include "ui/model/tdad-navigator.h"
#include <gtk/gtk.h>

typedef void (*TdadTrustedFunc) (GtkWidget *widget, TdadProject *project, gpointer data);

/* Calls @proceed with the newest project once the user has agreed to its commands: unasked if they
 * already have, and never if they decline. Frees @data either way. */
void tdad_trust_dialog_ask (GtkWidget *widget, TdadNavigator *navigator, TdadTrustedFunc proceed,
                            gpointer data, GDestroyNotify free_data);
