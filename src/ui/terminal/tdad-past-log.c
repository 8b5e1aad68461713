#include "ui/terminal/tdad-past-log.h"
#include "store/tdad-logs.h"
#include "ui/model/tdad-background-call.h"
#include "ui/tdad-look.h"
#include <glib/gi18n.h>

static gpointer
read_log (const TdadBackgroundCall *call, GError **error)
{
  return tdad_logs_read_tail (call->root, call->name, TDAD_FEED_BYTES, error);
}

static void
on_read (gpointer feed, TdadBackgroundCall *call)
{
  if (call->error)
    tdad_feed_add_remark (feed, _("The Log Cannot Be Read"), call->error->message);
  else if (g_bytes_get_size (call->result) == 0)
    tdad_feed_add_remark (feed, "", _("Nothing was printed."));
  else
    tdad_feed_add (feed, call->result);
}

void
tdad_past_log_show (TdadTerminalPane *pane, const char *root, const char *path)
{
  g_autoptr (TdadFeed) feed = tdad_feed_new ();

  tdad_terminal_pane_set_feed (pane, feed);
  tdad_background_call_start (feed,
                              &(TdadBackgroundCall){ .work = read_log,
                                                     .done = on_read,
                                                     .free_result = (GDestroyNotify)g_bytes_unref,
                                                     .root = root,
                                                     .name = path });
}

void
tdad_past_log_open_window (GtkWidget *parent, const char *root, const char *path, const char *title)
{
  g_type_ensure (TDAD_TYPE_TERMINAL_PANE);

  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TDAD_TEMPLATE ("log-window"));
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  TdadTerminalPane *pane = TDAD_TERMINAL_PANE (gtk_builder_get_object (builder, "pane"));

  g_object_set (window, "title", title, "transient-for", gtk_widget_get_root (parent), NULL);
  g_object_set (gtk_builder_get_object (builder, "title"), "title", title, "subtitle", path, NULL);
  tdad_terminal_pane_set_name (pane, _("Log"));
  tdad_past_log_show (pane, root, path);
  gtk_widget_grab_focus (GTK_WIDGET (pane));
  gtk_window_present (window);
}
