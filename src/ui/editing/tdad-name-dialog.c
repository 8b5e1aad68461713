#include "ui/editing/tdad-name-dialog.h"
#include "base/tdad-text.h"
#include "edit/tdad-edit-fields.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

struct _TdadNameDialog {
  AdwWindow parent_instance;
  GtkButton *confirm_button;
  GtkEntry *title_entry;
  GtkWidget *description_box;
  GtkTextBuffer *description;
  GtkCheckButton *bug_button;
  GtkLabel *hint;
  TdadEditor *editor;
  TdadStatus *status; /* keeps the nodes below */
  const TdadNode *renamed;
  TdadNewCard card;
};

G_DEFINE_FINAL_TYPE (TdadNameDialog, tdad_name_dialog, ADW_TYPE_WINDOW)

static void
confirm (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadNameDialog *self = TDAD_NAME_DIALOG (widget);
  g_autofree char *description = NULL;

  g_object_get (self->description, "text", &description, NULL);
  self->card.title = gtk_editable_get_text (GTK_EDITABLE (self->title_entry));
  self->card.description = g_strstrip (description);
  if (self->renamed)
    tdad_editor_set_title (self->editor, self->renamed, self->card.title);
  else
    tdad_editor_add (self->editor, &self->card);
  gtk_window_close (GTK_WINDOW (self));
}

static void
on_title_changed (TdadNameDialog *self)
{
  gtk_widget_action_set_enabled (
      GTK_WIDGET (self), "dialog.confirm",
      !tdad_text_is_blank (gtk_editable_get_text (GTK_EDITABLE (self->title_entry))));
}

static TdadNameDialog *
create (GtkWidget *parent, TdadEditor *editor, const char *title)
{
  TdadNameDialog *self = g_object_new (TDAD_TYPE_NAME_DIALOG, "title", title, "transient-for",
                                       gtk_widget_get_root (parent), NULL);

  self->editor = g_object_ref (editor);
  self->status = tdad_status_ref (tdad_navigator_get_status (tdad_editor_get_navigator (editor)));
  gtk_entry_set_max_length (self->title_entry, TDAD_MAX_TITLE_CHARS);
  on_title_changed (self);
  return self;
}

static char *
dup_hint (const TdadNewCard *card)
{
  g_autofree char *needed = card->prerequisite ? tdad_wording_dup_title (card->prerequisite) : NULL;

  if (card->is_bug)
    return g_strdup (_("Describe what happens, and what should happen instead. An agent writes a "
                       "test that reproduces the bug."));
  if (needed)
    return g_strdup_printf (_("The new feature will be built after “%s”."), needed);
  if (card->kind == TDAD_NODE_FOLDER)
    return g_strdup (_("A folder groups features that belong together."));
  return g_strdup (
      _("Describe what a user can do. An agent writes the spec from this description."));
}

static void
show_hint (TdadNameDialog *self)
{
  self->card.is_bug = gtk_check_button_get_active (self->bug_button);

  g_autofree char *hint = dup_hint (&self->card);
  gtk_label_set_text (self->hint, hint);
}

void
tdad_name_dialog_add (GtkWidget *parent, TdadEditor *editor, const TdadNewCard *card)
{
  gboolean is_folder = card->kind == TDAD_NODE_FOLDER;
  TdadNameDialog *self = create (parent, editor, is_folder ? _("New Folder") : _("New Feature"));

  self->card = *card;
  g_hash_table_ref (self->card.places);
  show_hint (self);
  gtk_widget_set_visible (GTK_WIDGET (self->bug_button), !is_folder);
  gtk_widget_set_visible (self->description_box, !is_folder);
  gtk_window_present (GTK_WINDOW (self));
}

void
tdad_name_dialog_rename (GtkWidget *parent, TdadEditor *editor, const TdadNode *node)
{
  TdadNameDialog *self = create (
      parent, editor, node->kind == TDAD_NODE_FOLDER ? _("Rename Folder") : _("Rename Feature"));
  g_autofree char *title = tdad_wording_dup_title (node);

  self->renamed = node;
  gtk_button_set_label (self->confirm_button, _("_Rename"));
  gtk_label_set_text (self->hint, _("Only the title changes. The files keep their names."));
  gtk_widget_set_visible (self->description_box, FALSE);
  gtk_editable_set_text (GTK_EDITABLE (self->title_entry), title);
  gtk_editable_select_region (GTK_EDITABLE (self->title_entry), 0, -1);
  gtk_window_present (GTK_WINDOW (self));
}

static void
tdad_name_dialog_finalize (GObject *object)
{
  TdadNameDialog *self = TDAD_NAME_DIALOG (object);

  g_clear_pointer (&self->card.places, g_hash_table_unref);
  tdad_status_unref (self->status);
  g_object_unref (self->editor);
  G_OBJECT_CLASS (tdad_name_dialog_parent_class)->finalize (object);
}

static void
tdad_name_dialog_class_init (TdadNameDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_name_dialog_finalize;
  gtk_widget_class_install_action (widget_class, "dialog.confirm", NULL, confirm);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("name-dialog"));
  gtk_widget_class_bind_template_child (widget_class, TdadNameDialog, confirm_button);
  gtk_widget_class_bind_template_child (widget_class, TdadNameDialog, title_entry);
  gtk_widget_class_bind_template_child (widget_class, TdadNameDialog, description_box);
  gtk_widget_class_bind_template_child (widget_class, TdadNameDialog, description);
  gtk_widget_class_bind_template_child (widget_class, TdadNameDialog, hint);
  gtk_widget_class_bind_template_child (widget_class, TdadNameDialog, bug_button);
  gtk_widget_class_bind_template_callback (widget_class, show_hint);
  gtk_widget_class_bind_template_callback (widget_class, on_title_changed);
}

static void
tdad_name_dialog_init (TdadNameDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
