#include "ui/dialogs/tdad-change-dialog.h"
#include "job/tdad-change-request.h"
#include "ui/dialogs/tdad-form-dialog.h"
#include "ui/model/tdad-background-call.h"
#include "ui/model/tdad-wording.h"
#include <glib/gi18n.h>

static gpointer
request (const TdadBackgroundCall *call, GError **error)
{
  return tdad_change_request (call->root, call->name, call->text, error);
}

static void
on_confirmed (TdadFormDialog *dialog)
{
  g_autofree char *text = tdad_form_dialog_dup_text (dialog);

  tdad_background_call_start (
      dialog, &(TdadBackgroundCall){ .work = request,
                                     .done = tdad_form_dialog_take_news,
                                     .free_result = g_free,
                                     .root = g_object_get_data (G_OBJECT (dialog), "root"),
                                     .name = g_object_get_data (G_OBJECT (dialog), "key"),
                                     .text = text });
}

void
tdad_change_dialog_show (GtkWidget *parent, const TdadProject *project, const TdadNode *feature)
{
  g_autofree char *name = tdad_wording_dup_title (feature);
  g_autofree char *title = g_strdup_printf (_("Change “%s”"), name);
  TdadFormDialog *dialog = tdad_form_dialog_new (parent, title, _("_Request"));

  tdad_form_dialog_add_text (dialog, _("_What Should Be Different?"), "");
  tdad_form_dialog_add_hint (
      dialog, _("The next Auto-Pilot run revises the spec, then the tests, then the code. If the "
                "change conflicts with another feature’s spec, Auto-Pilot asks you."));
  g_object_set_data_full (G_OBJECT (dialog), "root", g_strdup (project->root), g_free);
  g_object_set_data_full (G_OBJECT (dialog), "key", g_strdup (feature->key), g_free);
  g_signal_connect (dialog, "confirmed", G_CALLBACK (on_confirmed), NULL);
  gtk_window_present (GTK_WINDOW (dialog));
}
