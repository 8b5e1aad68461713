#include "ui/dialogs/tdad-preview-dialog.h"
#include "base/tdad-text.h"
#include "process/tdad-relay.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include "workspace/tdad-preview.h"
#include <adwaita.h>
#include <glib/gi18n.h>

#define CANCEL_KEY "tdad-cancel"
#define OUTPUT_BYTES 600

typedef struct {
  AdwMessageDialog *dialog;
  const char *address;
  gboolean shows_waiting_change;
} Readiness;

static GCancellable *
get_cancellable (gpointer dialog)
{
  return g_object_get_data (dialog, CANCEL_KEY);
}

static void
show_address (gpointer data)
{
  const Readiness *ready = data;

  if (g_cancellable_is_cancelled (get_cancellable (ready->dialog)))
    return;
  adw_message_dialog_set_heading (ready->dialog, _("The App Is Running"));
  adw_message_dialog_set_body (
      ready->dialog, ready->shows_waiting_change
                         ? _("The preview includes the change that waits for your review.")
                         : _("The preview uses the files in your checkout."));
  adw_message_dialog_set_extra_child (ready->dialog, gtk_link_button_new (ready->address));
  gtk_show_uri (GTK_WINDOW (ready->dialog), ready->address, GDK_CURRENT_TIME);
}

static void
on_ready (const char *address, gboolean shows_waiting_change, gpointer dialog)
{
  tdad_relay_call (show_address, &(Readiness){ dialog, address, shows_waiting_change });
}

static void
keep_output (GBytes *bytes, gpointer tail)
{
  tdad_text_keep_tail (tail, bytes, OUTPUT_BYTES);
}

/* Returns the end of what the servers printed. */
static gpointer
serve (const TdadBackgroundCall *call, GError **error)
{
  g_autoptr (GString) tail = g_string_new (NULL);

  tdad_preview_run (&(TdadPreview){ call->root, call->name, FALSE, on_ready, call->kept },
                    &(TdadRunOptions){ .on_output = keep_output,
                                       .output_data = tail,
                                       .cancel = get_cancellable (call->kept) },
                    error);
  return g_strstrip (tdad_text_from_output (tail->str, tail->len));
}

static void
on_ended (gpointer parent, TdadBackgroundCall *call)
{
  const char *output = call->result;

  if (!g_cancellable_is_cancelled (get_cancellable (call->kept)))
    gtk_window_close (call->kept);
  if (!call->error)
    return;

  g_autofree char *sentence = tdad_feedback_dup_sentence (call->error->message);
  g_autofree char *message = g_strjoin ("\n\n", sentence, *output ? output : NULL, NULL);
  tdad_feedback_error (parent, _("The Preview Has Ended"), message);
}

/* The dialog is kept until the servers have stopped, and its window may be gone by then. */
static void
on_closed (GtkWindow *dialog)
{
  g_cancellable_cancel (get_cancellable (dialog));
  gtk_window_set_transient_for (dialog, NULL);
}

void
tdad_preview_dialog_show (GtkWidget *parent, const char *root, const char *key)
{
  GtkWidget *dialog
      = adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (parent)), _("Starting the App…"),
                                _("The app opens in your browser as soon as it is ready."));
  GCancellable *cancel = g_cancellable_new ();

  g_object_set (dialog, "modal", FALSE, "destroy-with-parent", TRUE, NULL);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _("_Stop"));
  g_object_set_data_full (G_OBJECT (dialog), CANCEL_KEY, cancel, g_object_unref);
  g_signal_connect (dialog, "unrealize", G_CALLBACK (on_closed), NULL);
  gtk_window_present (GTK_WINDOW (dialog));
  tdad_background_call_start (parent, &(TdadBackgroundCall){ .work = serve,
                                                             .done = on_ended,
                                                             .free_result = g_free,
                                                             .kept = dialog,
                                                             .root = root,
                                                             .name = key });
}
