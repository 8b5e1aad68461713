#include "ui/tdad-window.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include "ui/tdad-workbench.h"
#include <glib/gi18n.h>

struct _TdadWindow {
  AdwApplicationWindow parent_instance;
  GtkStack *pages;
  AdwStatusPage *welcome_page;
  GtkFileChooserNative *chooser;
  TdadLiveStatus *live_status; /* NULL without a project */
  TdadControl *control;
  gboolean is_closing;
};

G_DEFINE_FINAL_TYPE (TdadWindow, tdad_window, ADW_TYPE_APPLICATION_WINDOW)

static void
on_first_status (TdadWindow *self, TdadStatus *status)
{
  GtkWidget *workbench = tdad_workbench_new (self->live_status, status, self->control);
  g_autofree char *name = tdad_wording_dup_project_name (status->project);
  g_autofree char *title = g_strdup_printf (_("%s – TDAD"), name);

  g_signal_handlers_disconnect_by_func (self->live_status, on_first_status, self);
  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_application_window_set_content (ADW_APPLICATION_WINDOW (self), workbench);
  gtk_widget_grab_focus (workbench);
}

static void
on_control_changed (TdadWindow *self)
{
  if (self->is_closing && !tdad_control_is_busy (self->control))
    gtk_window_destroy (GTK_WINDOW (self));
}

static void
load_project (TdadWindow *self, const char *root)
{
  gtk_stack_set_visible_child_name (self->pages, "loading");
  self->live_status = tdad_live_status_new (root);
  self->control = tdad_control_new (self->live_status);
  g_signal_connect_object (self->live_status, "loaded", G_CALLBACK (on_first_status), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->control, "changed", G_CALLBACK (on_control_changed), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
show_no_project (TdadWindow *self, GFile *folder)
{
  g_autofree char *name = g_file_get_parse_name (folder);
  g_autofree char *markup
      = g_file_is_native (folder) && g_file_query_exists (folder, NULL)
            ? g_markup_printf_escaped (_("“%s” is not in a TDAD project."), name)
            : g_markup_printf_escaped (_("There is no folder “%s” on this computer."), name);

  adw_status_page_set_title (self->welcome_page, _("No Project Here"));
  adw_status_page_set_description (self->welcome_page, markup);
}

void
tdad_window_open (TdadWindow *self, GFile *folder)
{
  const char *path = g_file_peek_path (folder);
  g_autofree char *root = path ? tdad_project_find_root (path, NULL) : NULL;

  if (self->live_status) {
    self = tdad_window_new (gtk_window_get_application (GTK_WINDOW (self)));
    gtk_window_present (GTK_WINDOW (self));
  }
  if (root)
    load_project (self, root);
  else
    show_no_project (self, folder);
}

static void
on_folder_chosen (TdadWindow *self, int response)
{
  g_autoptr (GtkFileChooserNative) chooser = g_steal_pointer (&self->chooser);
  g_autoptr (GFile) folder = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser));

  if (response == GTK_RESPONSE_ACCEPT && folder)
    tdad_window_open (self, folder);
}

static void
choose_folder (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadWindow *self = TDAD_WINDOW (widget);

  if (self->chooser)
    return;
  self->chooser = gtk_file_chooser_native_new (_("Open Project Folder"), GTK_WINDOW (self),
                                               GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, NULL);
  g_signal_connect_object (self->chooser, "response", G_CALLBACK (on_folder_chosen), self,
                           G_CONNECT_SWAPPED);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->chooser));
}

static gboolean
is_busy (TdadWindow *self)
{
  return self->control && tdad_control_is_busy (self->control);
}

void
tdad_window_stop_and_close (TdadWindow *self)
{
  self->is_closing = TRUE;
  if (is_busy (self))
    tdad_control_stop (self->control);
  else
    gtk_window_destroy (GTK_WINDOW (self));
}

static void
ask_to_stop (TdadWindow *self)
{
  gboolean is_autopilot = tdad_control_get_running (self->control) == TDAD_RUNNING_AUTOPILOT;
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (self), is_autopilot ? _("Stop Auto-Pilot?") : _("Stop the Tests?"),
      is_autopilot ? _("Closing the window stops the agent, the tests and their servers. Finished "
                       "features are kept.")
                   : _("Closing the window stops the tests and their servers.")));

  adw_message_dialog_add_responses (dialog, "close", _("_Keep Running"), "stop",
                                    _("_Stop and Close"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "stop", ADW_RESPONSE_DESTRUCTIVE);
  g_signal_connect_object (dialog, "response::stop", G_CALLBACK (tdad_window_stop_and_close), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static gboolean
tdad_window_close_request (GtkWindow *window)
{
  TdadWindow *self = TDAD_WINDOW (window);

  if (!is_busy (self))
    return GTK_WINDOW_CLASS (tdad_window_parent_class)->close_request (window);
  if (tdad_control_is_stopping (self->control))
    tdad_window_stop_and_close (self);
  else
    ask_to_stop (self);
  return GDK_EVENT_STOP;
}

/* The project's own source is not watched, and is edited in other windows. */
static void
on_active_changed (TdadWindow *self)
{
  if (self->live_status && gtk_window_is_active (GTK_WINDOW (self)))
    tdad_live_status_queue_refresh (self->live_status);
}

static void
tdad_window_dispose (GObject *object)
{
  TdadWindow *self = TDAD_WINDOW (object);

  g_clear_object (&self->chooser);
  g_clear_object (&self->control);
  g_clear_object (&self->live_status);
  G_OBJECT_CLASS (tdad_window_parent_class)->dispose (object);
}

static void
tdad_window_class_init (TdadWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = tdad_window_close_request;

  /* Bindings, not the application's accelerators, which would take these keys from a terminal. */
  gtk_widget_class_install_action (widget_class, "win.open", NULL, choose_folder);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_o, GDK_CONTROL_MASK, "win.open", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_q, GDK_CONTROL_MASK, "app.quit", NULL);

  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("window"));
  gtk_widget_class_bind_template_child (widget_class, TdadWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, TdadWindow, welcome_page);
  gtk_widget_class_bind_template_callback (widget_class, on_active_changed);
}

static void
tdad_window_init (TdadWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

TdadWindow *
tdad_window_new (GtkApplication *application)
{
  return g_object_new (TDAD_TYPE_WINDOW, "application", application, NULL);
}
