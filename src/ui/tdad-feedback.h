#pragma once
#include <gtk/gtk.h>

/* Tells the user what has happened, with a toast or a message dialog. No call blocks. */

/* An error's message with a capital letter, unless it starts with a path or a key. */
char *tdad_feedback_dup_sentence (const char *message);

/* These take plain text, and do nothing if @widget's window has closed. */

/* @widget must be inside a workbench. */
void tdad_feedback_toast (GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF (2, 3);

void tdad_feedback_error (GtkWidget *widget, const char *heading, const char *message);

/* Shows @error in a dialog, as a sentence. Does nothing if @error is NULL. */
void tdad_feedback_failure (GtkWidget *widget, const char *heading, const GError *error);

/* Asks before something is thrown away. Calls @confirmed with @widget if the user chooses @verb. */
void tdad_feedback_confirm (GtkWidget *widget, const char *heading, const char *message,
                            const char *verb, void (*confirmed) (GtkWidget *widget));
