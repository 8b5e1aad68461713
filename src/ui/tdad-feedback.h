#pragma once
#include <gtk/gtk.h>

/* An error's message with a capital letter, unless it starts with a path or a key. */
char *tdad_feedback_dup_sentence (const char *message);

/* These take plain text, and do nothing if @widget's window has closed. */

/* @widget must be inside a workbench. */
void tdad_feedback_toast (GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF (2, 3);

void tdad_feedback_error (GtkWidget *widget, const char *heading, const char *message);

/* The same for an @error, as a sentence. With NULL it does nothing. */
void tdad_feedback_failure (GtkWidget *widget, const char *heading, const GError *error);

/* Asks before something is thrown away. Calls @confirmed with @widget if the user chooses @verb. */
void tdad_feedback_confirm (GtkWidget *widget, const char *heading, const char *message,
                            const char *verb, void (*confirmed) (GtkWidget *widget));
