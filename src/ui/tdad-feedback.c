#include "ui/tdad-feedback.h"
#include "ui/model/tdad-wording.h"
#include <adwaita.h>
#include <glib/gi18n.h>

char *
tdad_feedback_dup_sentence (const char *message)
{
  g_autofree char *text = g_utf8_make_valid (message, -1);

  /* Only a plain word is capitalized. A path or the name of a setting keeps its case. */
  return g_regex_match_simple ("^\\p{Ll}+ ", text, 0, 0) ? tdad_wording_dup_capitalized (text)
                                                         : g_steal_pointer (&text);
}

void
tdad_feedback_toast (GtkWidget *widget, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (gtk_widget_get_root (widget))
    gtk_widget_activate_action (widget, "project.toast", "s", text);
}

void
tdad_feedback_error (GtkWidget *widget, const char *heading, const char *message)
{
  GtkRoot *window = gtk_widget_get_root (widget);
  g_autofree char *text = g_utf8_make_valid (message, -1);
  GtkWidget *dialog;

  if (!window)
    return;
  dialog = adw_message_dialog_new (GTK_WINDOW (window), heading, text);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

void
tdad_feedback_failure (GtkWidget *widget, const char *heading, const GError *error)
{
  g_autofree char *sentence = error ? tdad_feedback_dup_sentence (error->message) : NULL;

  if (sentence)
    tdad_feedback_error (widget, heading, sentence);
}

void
tdad_feedback_confirm (GtkWidget *widget, const char *heading, const char *message,
                       const char *verb, void (*confirmed) (GtkWidget *widget))
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (widget)), heading, message));

  adw_message_dialog_add_responses (dialog, "close", _("_Cancel"), "confirm", verb, NULL);
  adw_message_dialog_set_response_appearance (dialog, "confirm", ADW_RESPONSE_DESTRUCTIVE);
  g_signal_connect_object (dialog, "response::confirm", G_CALLBACK (confirmed), widget,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}
