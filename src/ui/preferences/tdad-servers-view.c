#include "ui/preferences/tdad-servers-view.h"
#include "edit/tdad-settings.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-feedback.h"
#include "ui/tdad-look.h"
#include "ui/tdad-rows.h"
#include <glib/gi18n.h>

struct _TdadServersView {
  AdwBin parent_instance;
  GtkListBox *list;
  GtkWidget *form;
  GtkEditable *name;
  GtkEditable *start;
  GtkEditable *ready_path;
  gboolean is_adding;
  TdadNavigator *navigator;
};

G_DEFINE_FINAL_TYPE (TdadServersView, tdad_servers_view, ADW_TYPE_BIN)

static TdadProject *
get_project (TdadServersView *self)
{
  return tdad_navigator_get_status (self->navigator)->project;
}

static const TdadServerConfig *
find_server (TdadServersView *self, const char *name)
{
  GPtrArray *servers = get_project (self)->config->servers;

  for (guint i = 0; i < servers->len; i++)
    if (g_str_equal (((TdadServerConfig *)servers->pdata[i])->name, name))
      return servers->pdata[i];
  return NULL;
}

static gpointer
write_server (const TdadBackgroundCall *call, GError **error)
{
  tdad_settings_write_server (call->project->root, call->name, call->text, call->detail, error);
  return NULL;
}

static void
on_written (gpointer owner, TdadBackgroundCall *call)
{
  if (call->error)
    tdad_feedback_error (owner, _("The Server Was Not Saved"), call->error->message);
  else if (call->text)
    gtk_widget_set_visible (TDAD_SERVERS_VIEW (owner)->form, FALSE);
}

static void
start_writing (TdadServersView *self, const char *name, const char *start, const char *ready_path)
{
  tdad_background_call_start (self, &(TdadBackgroundCall){ .work = write_server,
                                                           .done = on_written,
                                                           .is_in_turn = TRUE,
                                                           .project = get_project (self),
                                                           .name = name,
                                                           .text = start,
                                                           .detail = ready_path });
}

static void
save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TdadServersView *self = TDAD_SERVERS_VIEW (widget);
  const char *name = gtk_editable_get_text (self->name);

  if (self->is_adding && find_server (self, name))
    tdad_feedback_error (widget, _("The Server Was Not Saved"),
                         _("Another server has that name."));
  else
    start_writing (self, name, gtk_editable_get_text (self->start),
                   gtk_editable_get_text (self->ready_path));
}

static void
remove_server (GtkWidget *widget, const char *action, GVariant *name)
{
  start_writing (TDAD_SERVERS_VIEW (widget), g_variant_get_string (name, NULL), NULL, NULL);
}

/* A name that no server has opens the form for a new one. */
static void
edit (GtkWidget *widget, const char *action, GVariant *name)
{
  TdadServersView *self = TDAD_SERVERS_VIEW (widget);
  const TdadServerConfig *server = find_server (self, g_variant_get_string (name, NULL));

  self->is_adding = !server;
  gtk_editable_set_text (self->name, server ? server->name : "");
  gtk_editable_set_text (self->start, !server           ? ""
                                      : server->command ? server->command
                                                        : server->url);
  gtk_editable_set_text (self->ready_path, server ? server->ready_path : "/");
  gtk_widget_set_sensitive (GTK_WIDGET (self->name), self->is_adding);
  gtk_widget_set_visible (self->form, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (server ? self->start : self->name));
}

static void
cancel (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_set_visible (TDAD_SERVERS_VIEW (widget)->form, FALSE);
}

static void
add_row (TdadServersView *self, const TdadServerConfig *server)
{
  g_autofree char *removal = g_strdup_printf (_("Remove “%s”"), server->name);
  AdwActionRow *row
      = tdad_rows_add (self->list, server->name, server->command ? server->command : server->url);

  tdad_row_set_action (row, "servers.edit", g_variant_new_string (server->name));
  tdad_row_add_button (row, "list-remove-symbolic", removal, "servers.remove",
                       g_variant_new_string (server->name));
}

static void
update (TdadServersView *self)
{
  GPtrArray *servers = get_project (self)->config->servers;
  g_autoptr (GString) content = g_string_new (NULL);

  for (guint i = 0; i < servers->len; i++) {
    const TdadServerConfig *server = servers->pdata[i];

    g_string_append_printf (content, "%s %s\n", server->name,
                            server->command ? server->command : server->url);
  }
  if (!tdad_rows_renew (self->list, content->str))
    return;
  for (guint i = 0; i < servers->len; i++)
    add_row (self, servers->pdata[i]);
  if (servers->len == 0)
    tdad_rows_add (self->list, _("No Servers"),
                   _("Add a server if the tests need your app to be running"));
}

void
tdad_servers_view_bind (TdadServersView *self, TdadNavigator *navigator)
{
  self->navigator = g_object_ref (navigator);
  g_signal_connect_object (navigator, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

static void
tdad_servers_view_dispose (GObject *object)
{
  TdadServersView *self = TDAD_SERVERS_VIEW (object);

  g_clear_object (&self->navigator);
  G_OBJECT_CLASS (tdad_servers_view_parent_class)->dispose (object);
}

static void
tdad_servers_view_class_init (TdadServersViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_servers_view_dispose;
  gtk_widget_class_install_action (widget_class, "servers.edit", "s", edit);
  gtk_widget_class_install_action (widget_class, "servers.remove", "s", remove_server);
  gtk_widget_class_install_action (widget_class, "servers.save", NULL, save);
  gtk_widget_class_install_action (widget_class, "servers.cancel", NULL, cancel);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, TDAD_TEMPLATE ("servers-view"));
  gtk_widget_class_bind_template_child (widget_class, TdadServersView, list);
  gtk_widget_class_bind_template_child (widget_class, TdadServersView, form);
  gtk_widget_class_bind_template_child (widget_class, TdadServersView, name);
  gtk_widget_class_bind_template_child (widget_class, TdadServersView, start);
  gtk_widget_class_bind_template_child (widget_class, TdadServersView, ready_path);
}

static void
tdad_servers_view_init (TdadServersView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
