#pragma once
#include <gtk/gtk.h>

/* These take a @path below @root, and tell the user themselves what goes wrong. */

/* In the desktop's editor for that kind of file, at @line if that is above 0 and it can. */
void tdad_open_in_editor (GtkWidget *widget, const char *root, const char *path, guint line);

/* For pictures only: what opens other files might run them. */
void tdad_open_in_viewer (GtkWidget *widget, const char *root, const char *path);
