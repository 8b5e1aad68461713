#include "ui/dialogs/tdad-message-dialog.h"

#include "graph/tdad-lookup.h"
#include "job/tdad-commit-message.h"
#include "ui/dialogs/tdad-form-dialog.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include <glib/gi18n.h>

/* Room for the 72 columns that git users expect. */
#define WIDTH 720
#define HEIGHT 400

static gpointer
store (const TdadBackgroundCall *call, GError **error)
{
  tdad_commit_message_set (call->root, call->name, call->text, error);
  return g_strdup (_("Commit message saved"));
}

static void
on_confirmed (TdadFormDialog *dialog)
{
  g_autofree char *text = tdad_form_dialog_dup_text (dialog);

  tdad_background_call_start (
      dialog, &(TdadBackgroundCall){ .work = store,
                                     .done = tdad_form_dialog_take_news,
                                     .free_result = g_free,
                                     .root = g_object_get_data (G_OBJECT (dialog), "root"),
                                     .name = g_object_get_data (G_OBJECT (dialog), "target"),
                                     .text = text });
}

static gpointer
preview (const TdadBackgroundCall *call, GError **error)
{
  return tdad_commit_message_preview (call->root, call->name, error);
}

static void
on_previewed (gpointer parent, TdadBackgroundCall *call)
{
  if (call->error || !gtk_widget_get_root (parent)) {
    tdad_feedback_failure (parent, _("There Is No Message to Edit"), call->error);
    return;
  }

  TdadFormDialog *dialog = tdad_form_dialog_new (parent, _("Commit Message"), _("_Save"));
  GtkTextView *view = tdad_form_dialog_add_text (dialog, _("M_essage"), call->result);

  gtk_text_view_set_monospace (view, TRUE);
  gtk_window_set_default_size (GTK_WINDOW (dialog), WIDTH, HEIGHT);
  g_object_set_data_full (G_OBJECT (dialog), "root", g_strdup (call->root), g_free);
  g_object_set_data_full (G_OBJECT (dialog), "target", g_strdup (call->name), g_free);
  g_signal_connect (dialog, "confirmed", G_CALLBACK (on_confirmed), NULL);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
tdad_message_dialog_open (GtkWidget *parent, TdadProject *project, const TdadNode *feature)
{
  g_autofree char *target = tdad_node_dup_target (feature);

  tdad_background_call_start (parent, &(TdadBackgroundCall){ .work = preview,
                                                             .done = on_previewed,
                                                             .free_result = g_free,
                                                             .root = project->root,
                                                             .name = target });
}
