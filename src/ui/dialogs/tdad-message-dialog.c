#include "ui/dialogs/tdad-message-dialog.h"

#include "base/tdad-text.h"
#include "graph/tdad-lookup.h"
#include "job/tdad-commit-message.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include <adwaita.h>
#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE (TdadMessageDialog, tdad_message_dialog, TDAD, MESSAGE_DIALOG, AdwWindow)

struct _TdadMessageDialog {
  AdwWindow parent_instance;
  GtkTextBuffer *message;
  char *root;
  char *target;
};

G_DEFINE_FINAL_TYPE (TdadMessageDialog, tdad_message_dialog, ADW_TYPE_WINDOW)

static char *
dup_message (TdadMessageDialog *self)
{
  char *text = NULL;

  g_object_get (self->message, "text", &text, NULL);
  return text;
}

static gpointer
store (const TdadBackgroundCall *call, GError **error)
{
  tdad_commit_message_set (call->root, call->name, call->text, error);
  return NULL;
}

static void
on_stored (gpointer self, TdadBackgroundCall *call)
{
  if (call->error)
    tdad_feedback_error (self, _("The Message Was Not Saved"), call->error->message);
  else
    gtk_window_close (self);
}

static void
confirm (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadMessageDialog *self = TDAD_MESSAGE_DIALOG (widget);
  g_autofree char *text = dup_message (self);

  tdad_background_call_start (self, &(TdadBackgroundCall){ store, on_stored, .root = self->root,
                                                           .name = self->target, .text = text });
}

static void
on_changed (TdadMessageDialog *self)
{
  g_autofree char *text = dup_message (self);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.confirm", !tdad_text_is_blank (text));
}

static gpointer
preview (const TdadBackgroundCall *call, GError **error)
{
  return tdad_commit_message_preview (call->root, call->name, error);
}

static void
on_previewed (gpointer parent, TdadBackgroundCall *call)
{
  if (call->error) {
    tdad_feedback_error (parent, _("There Is No Message to Edit"), call->error->message);
    return;
  }

  TdadMessageDialog *self = g_object_new (tdad_message_dialog_get_type (), "transient-for",
                                          gtk_widget_get_root (parent), NULL);
  GtkTextIter start;

  self->root = g_strdup (call->root);
  self->target = g_strdup (call->name);
  gtk_text_buffer_set_text (self->message, call->result, -1);
  gtk_text_buffer_get_start_iter (self->message, &start);
  gtk_text_buffer_place_cursor (self->message, &start);
  gtk_window_present (GTK_WINDOW (self));
}

void
tdad_message_dialog_open (GtkWidget *parent, TdadProject *project, const TdadNode *feature)
{
  g_autofree char *target = tdad_node_dup_target (feature);

  tdad_background_call_start (parent,
                              &(TdadBackgroundCall){ preview, on_previewed, g_free,
                                                     .root = project->root, .name = target });
}

static void
tdad_message_dialog_finalize (GObject *object)
{
  TdadMessageDialog *self = TDAD_MESSAGE_DIALOG (object);

  g_free (self->root);
  g_free (self->target);
  G_OBJECT_CLASS (tdad_message_dialog_parent_class)->finalize (object);
}

static void
tdad_message_dialog_class_init (TdadMessageDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_message_dialog_finalize;
  gtk_widget_class_install_action (widget_class, "dialog.confirm", NULL, confirm);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("message-dialog"));
  gtk_widget_class_bind_template_child (widget_class, TdadMessageDialog, message);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
}

static void
tdad_message_dialog_init (TdadMessageDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
