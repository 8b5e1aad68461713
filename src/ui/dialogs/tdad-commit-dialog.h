#pragma once
#include <gtk/gtk.h>

/* Lets the user choose the code and the message for a feature that they made green by hand, then
 * tests and commits it. */
void tdad_commit_dialog_show (GtkWidget *parent, const char *root, const char *key);
