#include "ui/dialogs/tdad-take-over-dialog.h"
#include "job/tdad-take-over.h"
#include "status/tdad-node-wording.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include <adwaita.h>
#include <glib/gi18n.h>

static gpointer
take_over (const TdadBackgroundCall *call, GError **error)
{
  return tdad_take_over (call->root, call->name, error);
}

static void
on_taken_over (gpointer widget, TdadBackgroundCall *call)
{
  const TdadTakenOver *outcome = call->result;

  if (!outcome) {
    tdad_feedback_failure (widget, _("Cannot Take Over"), call->error);
    return;
  }
  gtk_widget_activate_action (widget, "project.show-feature", "s", call->name);
  if (outcome->warnings[0]) {
    g_autofree char *warnings = g_strjoinv ("\n\n", outcome->warnings);

    tdad_feedback_error (widget, _("The Work Is in Your Checkout"), warnings);
  } else {
    tdad_feedback_toast (widget, "%s", _("The work is in your checkout, not committed"));
  }
}

static void
on_confirmed (GtkWidget *widget, const char *response, GObject *dialog)
{
  tdad_background_call_start (
      widget, &(TdadBackgroundCall){ .work = take_over,
                                     .done = on_taken_over,
                                     .free_result = (GDestroyNotify)tdad_taken_over_free,
                                     .is_in_turn = TRUE,
                                     .root = g_object_get_data (dialog, "root"),
                                     .name = g_object_get_data (dialog, "key") });
}

void
tdad_take_over_dialog_show (GtkWidget *widget, const TdadProject *project, const TdadNode *feature)
{
  g_autofree char *title = tdad_wording_dup_title (feature);
  g_autofree char *heading = g_strdup_printf (_("Take Over “%s”?"), title);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (gtk_widget_get_root (widget)), heading,
      _("The spec, tests and code that the agents wrote go into your checkout, for you to finish "
        "and commit. None of your uncommitted changes is overwritten.")));

  adw_message_dialog_add_responses (dialog, "close", _("_Cancel"), "take", _("_Take Over"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "take", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "take");
  g_object_set_data_full (G_OBJECT (dialog), "root", g_strdup (project->root), g_free);
  g_object_set_data_full (G_OBJECT (dialog), "key", g_strdup (feature->key), g_free);
  g_signal_connect_object (dialog, "response::take", G_CALLBACK (on_confirmed), widget,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}
