#include "ui/tdad-window.h"
#include "ui/dialogs/tdad-chooser.h"
#include "ui/dialogs/tdad-close-dialog.h"
#include "ui/help/tdad-help-window.h"
#include "ui/help/tdad-key-list.h"
#include "ui/model/tdad-window-state.h"
#include "ui/model/tdad-wording.h"
#include "ui/tdad-look.h"
#include "ui/tdad-main-menu.h"
#include "ui/tdad-workbench.h"
#include "ui/welcome/tdad-recents.h"
#include "ui/welcome/tdad-welcome.h"
#include <glib/gi18n.h>

struct _TdadWindow {
  AdwApplicationWindow parent_instance;
  GtkMenuButton *main_menu;
  GtkStack *pages;
  TdadWelcome *welcome;
  TdadLiveStatus *live_status; /* NULL without a project */
  TdadControl *control;
  TdadDocuments *documents;
  TdadWorkbench *workbench; /* NULL until the project has loaded */
  char *root;
  char *first_action; /* for the workbench, once there is one; may be NULL */
  GSettings *state;   /* may be NULL */
  gboolean closes_once_saved;
  gboolean is_closing;
  gboolean leaves_run; /* it closes without stopping Auto-Pilot */
  gboolean must_close; /* there is no time to tell the user of a failure */
};

G_DEFINE_FINAL_TYPE (TdadWindow, tdad_window, ADW_TYPE_APPLICATION_WINDOW)

static gboolean
is_busy (TdadWindow *self)
{
  return self->control && tdad_control_is_busy (self->control)
         && !(self->leaves_run && tdad_control_is_attached (self->control));
}

static void
close_if_done (TdadWindow *self)
{
  if (self->is_closing && !is_busy (self)
      && (!self->workbench || tdad_editor_is_settled (tdad_workbench_get_editor (self->workbench))))
    gtk_window_destroy (GTK_WINDOW (self));
}

/* If a last edit fails, the window stays open. The typed text is still in its field, and would
 * otherwise be lost. */
static void
on_edit_failed (TdadWindow *self, const char *heading, const char *message)
{
  if (self->must_close)
    g_printerr ("tdad-desktop: %s: %s\n", heading, message);
  else
    self->is_closing = self->leaves_run = FALSE;
}

static void
take_first_action (TdadWindow *self)
{
  g_autofree char *action = self->workbench ? g_steal_pointer (&self->first_action) : NULL;

  if (action)
    gtk_widget_activate_action (GTK_WIDGET (self->workbench), action, NULL);
}

static void
on_first_status (TdadWindow *self, TdadStatus *status)
{
  GtkWidget *workbench
      = tdad_workbench_new (self->live_status, status, self->control, self->documents);
  g_autofree char *name = tdad_wording_dup_project_name (status->project);
  g_autofree char *title = g_strdup_printf (_("%s – TDAD"), name);

  g_signal_handlers_disconnect_by_func (self->live_status, on_first_status, self);
  self->workbench = TDAD_WORKBENCH (workbench);
  g_signal_connect_object (tdad_workbench_get_editor (self->workbench), "settled",
                           G_CALLBACK (close_if_done), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (tdad_workbench_get_editor (self->workbench), "failed",
                           G_CALLBACK (on_edit_failed), self, G_CONNECT_SWAPPED);
  if (self->state)
    tdad_workbench_remember (self->workbench, self->state);
  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_application_window_set_content (ADW_APPLICATION_WINDOW (self), workbench);
  gtk_widget_grab_focus (workbench);
  tdad_recents_add (self->root);
  take_first_action (self);
}

/* A file that could not be saved keeps the window open. */
static void
on_documents_changed (TdadWindow *self)
{
  GPtrArray *unsaved = self->documents ? tdad_documents_get_unsaved (self->documents) : NULL;

  if (!unsaved || !self->closes_once_saved || tdad_documents_is_saving (self->documents))
    return;
  self->closes_once_saved = FALSE;
  if (unsaved->len == 0)
    gtk_window_close (GTK_WINDOW (self));
  else
    tdad_close_dialog_report (GTK_WINDOW (self), unsaved->pdata[0]);
}

static void
load_project (TdadWindow *self, const char *root)
{
  gtk_stack_set_visible_child_name (self->pages, "loading");
  self->root = g_strdup (root);
  self->documents = tdad_documents_new (root);
  g_signal_connect_object (self->documents, "changed", G_CALLBACK (on_documents_changed), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  self->live_status = tdad_live_status_new (root);
  self->control = tdad_control_new (self->live_status);
  g_signal_connect_object (self->live_status, "loaded", G_CALLBACK (on_first_status), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->control, "changed", G_CALLBACK (close_if_done), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static GtkWindow *
find_window_of (GtkApplication *application, const char *root)
{
  for (GList *each = gtk_application_get_windows (application); each; each = each->next)
    if (TDAD_IS_WINDOW (each->data) && g_strcmp0 (TDAD_WINDOW (each->data)->root, root) == 0)
      return each->data;
  return NULL;
}

TdadWindow *
tdad_window_open (TdadWindow *self, GFile *folder)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self));
  const char *path = g_file_peek_path (folder);
  g_autofree char *root = path ? tdad_project_find_root (path, NULL) : NULL;
  TdadWindow *window = root ? TDAD_WINDOW (find_window_of (application, root)) : NULL;

  if (!window) {
    window = self->live_status ? tdad_window_new (application) : self;
    if (root)
      load_project (window, root);
    else
      tdad_welcome_show_no_project (window->welcome, folder);
  } else if (!self->live_status) {
    gtk_window_destroy (GTK_WINDOW (self));
  }
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void
on_folder_chosen (gpointer self, const char *const *paths)
{
  g_autoptr (GFile) folder = g_file_new_for_path (paths[0]);

  tdad_window_open (self, folder);
}

static void
on_way_chosen (TdadWindow *self, const char *root, const char *action)
{
  if (self->live_status)
    return;

  g_autoptr (GFile) folder = g_file_new_for_path (root);
  TdadWindow *window = tdad_window_open (self, folder);
  g_free (window->first_action);
  window->first_action = g_strdup (action);
  take_first_action (window);
}

static void
choose_folder (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *root = TDAD_WINDOW (widget)->root;
  g_autofree char *above = root ? g_path_get_dirname (root) : NULL;

  tdad_chooser_show (widget, &(TdadFileRequest){ .title = _("Open Project Folder"),
                                                 .folder = above,
                                                 .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                                 .chosen = on_folder_chosen });
}

static void
show_shortcuts (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_key_list_present (GTK_WINDOW (widget));
}

static void
show_help (GtkWidget *widget, const char *action, GVariant *parameter)
{
  tdad_help_window_present (GTK_WINDOW (widget),
                            TDAD_WINDOW (widget)->workbench ? "window.md" : "getting-started.md");
}

static void
set_aside (gpointer document, gpointer data)
{
  tdad_document_set_aside (document);
}

static void
stop_and_close (TdadWindow *self)
{
  if (self->workbench) {
    g_ptr_array_foreach (tdad_documents_get_unsaved (self->documents), set_aside, NULL);
    tdad_workbench_commit (self->workbench);
  }
  self->is_closing = TRUE;
  if (is_busy (self))
    tdad_control_stop (self->control);
  else
    close_if_done (self);
}

void
tdad_window_stop_and_close (TdadWindow *self)
{
  self->must_close = TRUE;
  stop_and_close (self);
}

static void
on_unsaved_answered (TdadWindow *self, const char *response)
{
  if (g_str_equal (response, "cancel"))
    return;
  self->closes_once_saved = TRUE;
  on_documents_changed (self);
}

static void
on_stop_answered (TdadWindow *self, const char *response, GtkWindow *dialog)
{
  /* The window may be destroyed while the dialog is still handling this click. */
  gtk_window_set_transient_for (dialog, NULL);
  self->leaves_run = g_str_equal (response, "leave");
  if (!g_str_equal (response, "close"))
    stop_and_close (self);
}

static gboolean
tdad_window_close_request (GtkWindow *window)
{
  TdadWindow *self = TDAD_WINDOW (window);

  if (self->documents && tdad_documents_get_unsaved (self->documents)->len > 0)
    g_signal_connect_object (tdad_close_dialog_ask_to_save (window, self->documents), "response",
                             G_CALLBACK (on_unsaved_answered), self, G_CONNECT_SWAPPED);
  else if (is_busy (self) && !tdad_control_is_stopping (self->control))
    g_signal_connect_object (
        tdad_close_dialog_ask_to_stop (window, tdad_control_get_running (self->control)),
        "response", G_CALLBACK (on_stop_answered), self, G_CONNECT_SWAPPED);
  else
    stop_and_close (self);
  return GDK_EVENT_STOP;
}

/* Reloads when the window gets the focus, because some file systems do not report changes. */
static void
on_active_changed (TdadWindow *self)
{
  if (self->live_status && gtk_window_is_active (GTK_WINDOW (self)))
    tdad_live_status_queue_refresh (self->live_status);
}

/* After a submenu, GTK 4.8 moves the focus into the closed menu, where no key has any effect. */
static void
on_focus_moved (GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  GtkWidget *menu = focus ? gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER_MENU) : NULL;

  if (menu && !gtk_widget_get_visible (menu)
      && !gtk_widget_grab_focus (gtk_widget_get_parent (menu)))
    gtk_window_set_focus (window, NULL);
}

static void
tdad_window_dispose (GObject *object)
{
  TdadWindow *self = TDAD_WINDOW (object);

  g_clear_pointer (&self->first_action, g_free);
  if (self->state)
    g_settings_apply (self->state);
  self->workbench = NULL;
  self->is_closing = FALSE;
  g_clear_pointer (&self->root, g_free);
  g_clear_object (&self->state);
  g_clear_object (&self->documents);
  if (self->control)
    tdad_control_leave (self->control);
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
  gtk_widget_class_install_action (widget_class, "win.shortcuts", NULL, show_shortcuts);
  gtk_widget_class_install_action (widget_class, "win.help", NULL, show_help);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F1, 0, "win.help", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_question, GDK_CONTROL_MASK,
                                       "win.shortcuts", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_o, GDK_CONTROL_MASK, "win.open", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_q, GDK_CONTROL_MASK, "app.quit", NULL);

  g_type_ensure (TDAD_TYPE_WELCOME);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("window"));
  gtk_widget_class_bind_template_child (widget_class, TdadWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, TdadWindow, main_menu);
  gtk_widget_class_bind_template_child (widget_class, TdadWindow, welcome);
  gtk_widget_class_bind_template_callback (widget_class, on_way_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_active_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_focus_moved);
}

static void
tdad_window_init (TdadWindow *self)
{
  static const char *const remembered[] = { "default-width", "default-height", "maximized" };

  gtk_widget_init_template (GTK_WIDGET (self));
  tdad_main_menu_attach (self->main_menu, FALSE);
  self->state = tdad_window_state_open ();
  for (guint i = 0; self->state && i < G_N_ELEMENTS (remembered); i++)
    g_settings_bind (self->state, remembered[i], self, remembered[i],
                     G_SETTINGS_BIND_GET | G_SETTINGS_BIND_SET | G_SETTINGS_BIND_GET_NO_CHANGES
                         | G_SETTINGS_BIND_NO_SENSITIVITY);
  /* Resizing would otherwise write for every frame. */
  if (self->state)
    g_settings_delay (self->state);
}

TdadWindow *
tdad_window_new (GtkApplication *application)
{
  return g_object_new (TDAD_TYPE_WINDOW, "application", application, NULL);
}
