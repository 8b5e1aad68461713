#include "ui/dialogs/tdad-answer-dialog.h"
#include "chat/tdad-chat-apply.h"
#include "chat/tdad-chat-fault.h"
#include "ui/editing/tdad-editor-ways.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include "ui/tdad-source-view.h"
#include <glib/gi18n.h>

#define EDITOR_KEY "tdad-answer-editor"
#define REPLY_KEY "tdad-answer-reply"

struct _TdadAnswerDialog {
  AdwWindow parent_instance;
  AdwWindowTitle *heading;
  GtkWidget *cancel_button;
  GtkButton *confirm_button;
  GtkLabel *notice;
  GtkLabel *warning;
  GtkListBox *list;
  TdadSourceView *diff_view;
  TdadEditor *editor;
  TdadChatPreview *preview;
  char *answer;
};

G_DEFINE_FINAL_TYPE (TdadAnswerDialog, tdad_answer_dialog, ADW_TYPE_WINDOW)

static void
on_selected (TdadAnswerDialog *self, GtkListBoxRow *row)
{
  const TdadChatChange *change
      = row ? self->preview->changes->pdata[gtk_list_box_row_get_index (row)] : NULL;

  if (!change)
    return;
  tdad_source_view_show (self->diff_view, "diff", change->diff);
  tdad_look_show_text (self->warning, change->warning);
}

static void
confirm (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadAnswerDialog *self = TDAD_ANSWER_DIALOG (widget);

  tdad_editor_apply_answer (self->editor, self->answer, self->preview);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
append_label (GtkWidget *box, const char *text, const char *style, gboolean is_name)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                   is_name ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_NONE, NULL);

  gtk_widget_add_css_class (label, style);
  if (!g_str_equal (style, "body"))
    gtk_widget_add_css_class (label, "caption");
  gtk_box_append (GTK_BOX (box), label);
}

static GtkWidget *
new_row (const TdadChatChange *change)
{
  g_autofree char *name = g_path_get_basename (change->path);
  g_autofree char *folder = g_path_get_dirname (change->path);
  g_autofree char *added = g_strdup_printf ("+%u", change->n_added);
  g_autofree char *removed = g_strdup_printf ("−%u", change->n_removed);
  GtkWidget *names = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand",
                                   TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 6, "height-request", 46, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

  append_label (names, name, "body", TRUE);
  if (!g_str_equal (folder, "."))
    append_label (names, folder, "quiet", TRUE);
  gtk_box_append (GTK_BOX (box), names);
  if (change->warning)
    gtk_box_append (GTK_BOX (box),
                    g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic",
                                  "tooltip-text", change->warning, "css-classes",
                                  (const char *[]){ "warning", NULL }, NULL));
  append_label (box, change->before ? added : _("new"), "success", FALSE);
  if (change->n_removed > 0)
    append_label (box, removed, "error", FALSE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, change->path,
                                  -1);
  return row;
}

/* Enter must not confirm a risky answer. The file at @index, which is the risky one, is shown. */
static void
ask_for_consent (TdadAnswerDialog *self, guint index)
{
  gtk_button_set_label (self->confirm_button, _("_Write Anyway"));
  gtk_widget_remove_css_class (GTK_WIDGET (self->confirm_button), "suggested-action");
  gtk_widget_add_css_class (GTK_WIDGET (self->confirm_button), "destructive-action");
  gtk_window_set_default_widget (GTK_WINDOW (self), NULL);
  gtk_window_set_focus (GTK_WINDOW (self), self->cancel_button);
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, (int)index));
}

static void
present (GtkWidget *parent, TdadChatPreview *preview, const char *answer)
{
  TdadAnswerDialog *self
      = g_object_new (TDAD_TYPE_ANSWER_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);
  guint count = preview->changes->len;
  g_autofree char *subtitle = g_strdup_printf (ngettext ("%u file", "%u files", count), count);
  g_autofree char *notice = g_strdup_printf (
      ngettext (
          "%u code block names no file, so it is skipped. TDAD runs no command from an answer.",
          "%u code blocks name no file, so they are skipped. TDAD runs no command from an answer.",
          preview->n_unlabelled),
      preview->n_unlabelled);

  self->editor = g_object_ref (g_object_get_data (G_OBJECT (parent), EDITOR_KEY));
  self->preview = preview;
  self->answer = g_strdup (answer);
  adw_window_title_set_subtitle (self->heading, subtitle);
  tdad_look_show_text (self->notice, preview->n_unlabelled > 0 ? notice : NULL);
  for (guint i = 0; i < count; i++)
    gtk_list_box_append (self->list, new_row (preview->changes->pdata[i]));
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, 0));
  for (guint i = count; i-- > 0;)
    if (((TdadChatChange *)preview->changes->pdata[i])->needs_consent)
      ask_for_consent (self, i);
  gtk_window_present (GTK_WINDOW (self));
}

static void
copy_reply (GtkWidget *dialog)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (dialog),
                          g_object_get_data (G_OBJECT (dialog), REPLY_KEY));
}

static void
refuse (GtkWidget *parent, const GError *error)
{
  g_autofree char *text = tdad_feedback_dup_sentence (error->message);
  char *reply = tdad_chat_fault_dup_reply (error);
  GtkWidget *dialog = adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (parent)),
                                              _("Nothing Was Written"), text);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _("_Close"));
  if (reply)
    adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "copy",
                                     _("Copy _Reply for the Chat"));
  g_object_set_data_full (G_OBJECT (dialog), REPLY_KEY, reply, g_free);
  g_signal_connect (dialog, "response::copy", G_CALLBACK (copy_reply), NULL);
  gtk_window_present (GTK_WINDOW (dialog));
}

static gpointer
make_preview (const TdadBackgroundCall *call, GError **error)
{
  return tdad_chat_preview (call->project, call->text, error);
}

static void
on_previewed (gpointer parent, TdadBackgroundCall *call)
{
  const TdadChatPreview *preview = call->result;

  if (!gtk_widget_get_root (parent))
    return;
  if (call->error)
    refuse (parent, call->error);
  else if (preview->changes->len == 0)
    tdad_feedback_toast (parent, "%s", _("The answer changes nothing"));
  else
    present (parent, g_steal_pointer (&call->result), call->text);
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) parent = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  TdadNavigator *navigator
      = tdad_editor_get_navigator (g_object_get_data (G_OBJECT (parent), EDITOR_KEY));

  if (!text || !*text)
    tdad_feedback_toast (parent, "%s",
                         _("The clipboard has no text. Copy the chat’s answer first."));
  else
    tdad_background_call_start (
        parent, &(TdadBackgroundCall){ .work = make_preview,
                                       .done = on_previewed,
                                       .free_result = (GDestroyNotify)tdad_chat_preview_free,
                                       .project = tdad_navigator_get_status (navigator)->project,
                                       .text = text });
}

void
tdad_answer_dialog_paste (GtkWidget *parent, TdadEditor *editor)
{
  g_object_set_data_full (G_OBJECT (parent), EDITOR_KEY, g_object_ref (editor), g_object_unref);
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (parent), NULL, on_clipboard_read,
                                 g_object_ref (parent));
}

static void
tdad_answer_dialog_finalize (GObject *object)
{
  TdadAnswerDialog *self = TDAD_ANSWER_DIALOG (object);

  g_object_unref (self->editor);
  tdad_chat_preview_free (self->preview);
  g_free (self->answer);
  G_OBJECT_CLASS (tdad_answer_dialog_parent_class)->finalize (object);
}

static void
tdad_answer_dialog_class_init (TdadAnswerDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_answer_dialog_finalize;
  g_type_ensure (TDAD_TYPE_SOURCE_VIEW);
  gtk_widget_class_install_action (widget_class, "dialog.confirm", NULL, confirm);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("answer-dialog"));
  gtk_widget_class_bind_template_child (widget_class, TdadAnswerDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, TdadAnswerDialog, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, TdadAnswerDialog, confirm_button);
  gtk_widget_class_bind_template_child (widget_class, TdadAnswerDialog, notice);
  gtk_widget_class_bind_template_child (widget_class, TdadAnswerDialog, warning);
  gtk_widget_class_bind_template_child (widget_class, TdadAnswerDialog, list);
  gtk_widget_class_bind_template_child (widget_class, TdadAnswerDialog, diff_view);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
}

static void
tdad_answer_dialog_init (TdadAnswerDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
