#pragma once
#include <gtk/gtk.h>

/* These take plain text, and do nothing if @widget's window has closed. */

/* @widget must be inside a workbench. */
void tdad_feedback_toast (GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF (2, 3);

void tdad_feedback_error (GtkWidget *widget, const char *heading, const char *message);
