#include "ui/dialogs/tdad-close-dialog.h"
#include "ui/tdad-feedback.h"
#include <glib/gi18n.h>

static gboolean
has_conflict (GPtrArray *documents)
{
  for (guint i = 0; i < documents->len; i++)
    if (tdad_document_is_in_conflict (documents->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
on_answered (TdadDocuments *documents, const char *response)
{
  GPtrArray *unsaved = tdad_documents_get_unsaved (documents);

  if (g_str_equal (response, "save"))
    tdad_documents_save_all (documents, TRUE);
  while (g_str_equal (response, "discard") && unsaved->len > 0) {
    g_autoptr (TdadDocument) document = g_object_ref (unsaved->pdata[0]);

    tdad_document_discard (document);
  }
}

AdwMessageDialog *
tdad_close_dialog_ask_to_save (GtkWindow *window, TdadDocuments *documents)
{
  g_autofree char *names = tdad_documents_dup_unsaved_names (documents);
  AdwMessageDialog *dialog
      = ADW_MESSAGE_DIALOG (adw_message_dialog_new (window, _("Save Changes?"), NULL));

  adw_message_dialog_format_body (
      dialog,
      has_conflict (tdad_documents_get_unsaved (documents))
          ? _("Not saved: %s. Saving replaces changes that were made outside this window.")
          : _("Not saved: %s"),
      names);
  adw_message_dialog_add_responses (dialog, "cancel", _("_Cancel"), "discard", _("_Discard"),
                                    "save", _("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_close_response (dialog, "cancel");
  adw_message_dialog_set_default_response (dialog, "save");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_answered), documents,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}

static AdwMessageDialog *
ask_about_run (GtkWindow *window)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      window, _("Keep Auto-Pilot Running?"),
      _("Auto-Pilot can continue after this window closes. Its agents then keep working, and keep "
        "using your subscription or budget. Open the project again to watch or stop the run.")));

  adw_message_dialog_add_responses (dialog, "close", _("_Cancel"), "stop", _("_Stop"), "leave",
                                    _("_Keep Running"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "stop", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "leave", ADW_RESPONSE_SUGGESTED);
  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}

AdwMessageDialog *
tdad_close_dialog_ask_to_stop (GtkWindow *window, TdadRunning running)
{
  const char *heading = _("Stop the Tests?");
  const char *body = _("Closing the window stops the tests and their servers.");
  AdwMessageDialog *dialog;

  if (running == TDAD_RUNNING_AUTOPILOT)
    return ask_about_run (window);
  if (running == TDAD_RUNNING_AGENT) {
    heading = _("Stop the Agent?");
    body = _("Closing the window stops the agent. The files that the agent has written are kept.");
  }
  dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (window, heading, body));
  adw_message_dialog_add_responses (dialog, "close", _("_Keep Running"), "stop",
                                    _("_Stop and Close"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "stop", ADW_RESPONSE_DESTRUCTIVE);
  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}

void
tdad_close_dialog_report (GtkWindow *window, TdadDocument *document)
{
  const char *problem = tdad_document_get_problem (document);
  g_autofree char *change = g_strdup_printf (_("%s has just changed outside this window."),
                                             tdad_document_get_path (document));

  tdad_feedback_error (GTK_WIDGET (window), _("A File Was Not Saved"), problem ? problem : change);
}
