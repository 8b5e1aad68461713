#include "ui/dialogs/tdad-form-dialog.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"

#define TEXT_HEIGHT 130
#define SCROLLING_HEIGHT 280
#define MOST_LINES 12

struct _TdadFormDialog {
  AdwWindow parent_instance;
  GtkButton *confirm_button;
  GtkWidget *spinner;
  GtkBox *fields;
  GtkLabel *failure;
  GtkTextBuffer *text; /* or NULL */
  GWeakRef parent;
  GCancellable *cancel;
};

G_DEFINE_FINAL_TYPE (TdadFormDialog, tdad_form_dialog, ADW_TYPE_WINDOW)

static guint confirmed_signal;

char *
tdad_form_dialog_dup_text (TdadFormDialog *self)
{
  char *text = NULL;

  g_object_get (self->text, "text", &text, NULL);
  return g_strstrip (text);
}

static void
update (TdadFormDialog *self)
{
  gboolean is_busy = gtk_widget_get_visible (self->spinner);
  g_autofree char *text = self->text ? tdad_form_dialog_dup_text (self) : NULL;

  gtk_widget_set_sensitive (GTK_WIDGET (self->fields), !is_busy);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.confirm", !is_busy && (!text || *text));
}

static void
confirm (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadFormDialog *self = TDAD_FORM_DIALOG (widget);

  gtk_widget_set_visible (self->spinner, TRUE);
  tdad_look_show_text (self->failure, NULL);
  update (self);
  g_signal_emit (self, confirmed_signal, 0);
}

static void
fail (TdadFormDialog *self, const char *message)
{
  g_autofree char *sentence = tdad_feedback_dup_sentence (message);

  if (g_cancellable_is_cancelled (self->cancel))
    return;
  gtk_widget_set_visible (self->spinner, FALSE);
  tdad_look_show_text (self->failure, sentence);
  update (self);
}

static void
succeed (TdadFormDialog *self, const char *news)
{
  g_autoptr (GtkWidget) parent = g_weak_ref_get (&self->parent);

  if (parent && strchr (news, '\n'))
    tdad_feedback_error (parent, gtk_window_get_title (GTK_WINDOW (self)), news);
  else if (parent)
    tdad_feedback_toast (parent, "%s", news);
  gtk_window_close (GTK_WINDOW (self));
}

void
tdad_form_dialog_take_news (gpointer self, TdadBackgroundCall *call)
{
  if (call->error)
    fail (self, call->error->message);
  else
    succeed (self, call->result);
}

void
tdad_form_dialog_add_widget (TdadFormDialog *self, GtkWidget *widget)
{
  gtk_box_append (self->fields, widget);
}

static GtkLabel *
add_label (TdadFormDialog *self, const char *text, const char *const *styles)
{
  GtkLabel *label
      = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                      PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "css-classes", styles, NULL);

  tdad_form_dialog_add_widget (self, GTK_WIDGET (label));
  return label;
}

static GtkLabel *
add_heading (TdadFormDialog *self, const char *text)
{
  gboolean is_first = !gtk_widget_get_first_child (GTK_WIDGET (self->fields));
  GtkLabel *label = add_label (self, text, (const char *[]){ "heading", NULL });

  gtk_widget_set_margin_top (GTK_WIDGET (label), is_first ? 0 : 12);
  return label;
}

void
tdad_form_dialog_add_hint (TdadFormDialog *self, const char *text)
{
  add_label (self, text, (const char *[]){ "caption", "dim-label", NULL });
}

GtkTextView *
tdad_form_dialog_add_text (TdadFormDialog *self, const char *label, const char *text)
{
  GtkLabel *heading = add_heading (self, label);
  GtkWidget *view = g_object_new (GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR,
                                  "accepts-tab", FALSE, "top-margin", 7, "bottom-margin", 7,
                                  "left-margin", 9, "right-margin", 9, NULL);

  gtk_label_set_use_underline (heading, TRUE);
  gtk_label_set_mnemonic_widget (heading, view);
  tdad_form_dialog_add_widget (
      self, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                          "min-content-height", TEXT_HEIGHT, "vexpand", TRUE, "child", view, NULL));
  self->text = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  gtk_text_buffer_set_text (self->text, text, -1);
  g_signal_connect_object (self->text, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  gtk_window_set_focus (GTK_WINDOW (self), view);
  update (self);
  return GTK_TEXT_VIEW (view);
}

GtkListBox *
tdad_form_dialog_add_list (TdadFormDialog *self, const char *label, guint n_lines)
{
  GtkListBox *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  add_heading (self, label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (list), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  if (n_lines <= MOST_LINES)
    gtk_widget_add_css_class (GTK_WIDGET (list), "boxed-list");
  tdad_form_dialog_add_widget (
      self, n_lines <= MOST_LINES
                ? GTK_WIDGET (list)
                : g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                "overlay-scrolling", FALSE, "min-content-height", SCROLLING_HEIGHT,
                                "child", list, NULL));
  return list;
}

GCancellable *
tdad_form_dialog_get_cancellable (TdadFormDialog *self)
{
  return self->cancel;
}

TdadFormDialog *
tdad_form_dialog_new (GtkWidget *parent, const char *title, const char *verb)
{
  TdadFormDialog *self = g_object_new (TDAD_TYPE_FORM_DIALOG, "title", title, "transient-for",
                                       gtk_widget_get_root (parent), NULL);

  g_weak_ref_set (&self->parent, parent);
  gtk_button_set_label (self->confirm_button, verb);
  return self;
}

static void
tdad_form_dialog_unrealize (GtkWidget *widget)
{
  g_cancellable_cancel (TDAD_FORM_DIALOG (widget)->cancel);
  GTK_WIDGET_CLASS (tdad_form_dialog_parent_class)->unrealize (widget);
}

static void
tdad_form_dialog_finalize (GObject *object)
{
  g_weak_ref_clear (&TDAD_FORM_DIALOG (object)->parent);
  g_object_unref (TDAD_FORM_DIALOG (object)->cancel);
  G_OBJECT_CLASS (tdad_form_dialog_parent_class)->finalize (object);
}

static void
tdad_form_dialog_class_init (TdadFormDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_form_dialog_finalize;
  widget_class->unrealize = tdad_form_dialog_unrealize;
  confirmed_signal = g_signal_new ("confirmed", TDAD_TYPE_FORM_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_install_action (widget_class, "dialog.confirm", NULL, confirm);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("form-dialog"));
  gtk_widget_class_bind_template_child (widget_class, TdadFormDialog, confirm_button);
  gtk_widget_class_bind_template_child (widget_class, TdadFormDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, TdadFormDialog, fields);
  gtk_widget_class_bind_template_child (widget_class, TdadFormDialog, failure);
}

static void
tdad_form_dialog_init (TdadFormDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->cancel = g_cancellable_new ();
}
