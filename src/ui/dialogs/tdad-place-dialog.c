#include "ui/dialogs/tdad-place-dialog.h"
#include "base/tdad-text.h"
#include "setup/tdad-example.h"
#include "setup/tdad-init.h"
#include "ui/dialogs/tdad-chooser.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include "ui/welcome/tdad-recents.h"
#include <glib/gi18n.h>

struct _TdadPlaceDialog {
  AdwWindow parent_instance;
  GtkEditable *name_row;
  AdwActionRow *location_row;
  GtkLabel *hint;
  char *location;
  gboolean is_for_example;
};

G_DEFINE_FINAL_TYPE (TdadPlaceDialog, tdad_place_dialog, ADW_TYPE_WINDOW)

static guint created_signal;

static void
show_hint (TdadPlaceDialog *self, const char *text, gboolean is_error)
{
  gtk_label_set_text (self->hint, text);
  tdad_look_set_class (GTK_WIDGET (self->hint), "error", is_error);
  tdad_look_set_class (GTK_WIDGET (self->hint), "quiet", !is_error);
}

static void
on_changed (TdadPlaceDialog *self)
{
  g_autofree char *location = tdad_recents_dup_short_path (self->location);

  tdad_row_set_subtitle (self->location_row, location);
  show_hint (self, _("TDAD creates a folder with this name, and a git repository in it."), FALSE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.confirm",
                                 !tdad_text_is_blank (gtk_editable_get_text (self->name_row)));
}

static void
on_location_chosen (gpointer widget, const char *const *paths)
{
  TdadPlaceDialog *self = widget;

  g_free (self->location);
  self->location = g_strdup (paths[0]);
  on_changed (self);
}

static void
choose (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_chooser_show (widget, &(TdadFileRequest){ .title = _("Choose Location"),
                                                 .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                                 .folder = TDAD_PLACE_DIALOG (widget)->location,
                                                 .chosen = on_location_chosen });
}

static gpointer
create (const TdadBackgroundCall *call, GError **error)
{
  g_autofree char *folder = tdad_init_dup_new_folder (call->root, call->name, error);

  if (!folder)
    return NULL;
  return call->option ? tdad_example_write (folder, error) : tdad_init_new_project (folder, error);
}

static void
on_created (gpointer owner, TdadBackgroundCall *call)
{
  TdadPlaceDialog *self = owner;

  gtk_widget_action_set_enabled (owner, "dialog.confirm", TRUE);
  if (call->error) {
    g_autofree char *message = g_utf8_make_valid (call->error->message, -1);

    show_hint (self, message, TRUE);
    return;
  }
  g_signal_emit (self, created_signal, 0, call->result);
  gtk_window_destroy (owner);
}

static void
confirm (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadPlaceDialog *self = TDAD_PLACE_DIALOG (widget);

  gtk_widget_action_set_enabled (widget, "dialog.confirm", FALSE);
  tdad_background_call_start (self,
                              &(TdadBackgroundCall){ .work = create,
                                                     .done = on_created,
                                                     .free_result = g_free,
                                                     .root = self->location,
                                                     .name = gtk_editable_get_text (self->name_row),
                                                     .option = self->is_for_example });
}

TdadPlaceDialog *
tdad_place_dialog_present (GtkWidget *parent, gboolean for_example)
{
  TdadPlaceDialog *self
      = g_object_new (TDAD_TYPE_PLACE_DIALOG, "transient-for", gtk_widget_get_root (parent),
                      "title", for_example ? _("Try the Example") : _("New Project"), NULL);

  self->is_for_example = for_example;
  if (for_example)
    gtk_editable_set_text (self->name_row, "tea-shop");
  on_changed (self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->name_row));
  return self;
}

static void
tdad_place_dialog_finalize (GObject *object)
{
  g_free (TDAD_PLACE_DIALOG (object)->location);
  G_OBJECT_CLASS (tdad_place_dialog_parent_class)->finalize (object);
}

static void
tdad_place_dialog_class_init (TdadPlaceDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tdad_place_dialog_finalize;
  created_signal = g_signal_new ("created", TDAD_TYPE_PLACE_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_install_action (widget_class, "dialog.confirm", NULL, confirm);
  gtk_widget_class_install_action (widget_class, "dialog.choose", NULL, choose);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("place-dialog"));
  gtk_widget_class_bind_template_child (widget_class, TdadPlaceDialog, name_row);
  gtk_widget_class_bind_template_child (widget_class, TdadPlaceDialog, location_row);
  gtk_widget_class_bind_template_child (widget_class, TdadPlaceDialog, hint);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
}

static void
tdad_place_dialog_init (TdadPlaceDialog *self)
{
  self->location = g_strdup (g_get_home_dir ());
  gtk_widget_init_template (GTK_WIDGET (self));
  tdad_row_limit_lines (self->location_row, 0, 1);
  /* libadwaita 1.2's row does not pass Enter on. */
  g_signal_connect_object (gtk_editable_get_delegate (self->name_row), "activate",
                           G_CALLBACK (gtk_widget_activate_default), self, G_CONNECT_SWAPPED);
}
