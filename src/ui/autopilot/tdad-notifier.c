#include "ui/autopilot/tdad-notifier.h"
#include "base/tdad-text.h"
#include "ui/model/tdad-wording.h"
#include <glib/gi18n.h>

#define LONGEST_BODY 200

/* In place of a feature's key. */
#define WHOLE_RUN ""

struct _TdadNotifier {
  GObject parent_instance;
  GtkWidget *widget;
  TdadNavigator *navigator;
  GApplication *application;
  char *action;             /* of the application; each window has its own */
  GHashTable *asking;       /* the keys of the features that need the user */
  GHashTable *sent;         /* the keys whose notification may still show */
  gboolean is_running;      /* as of the last status */
  gboolean is_end_reported; /* by a summary or a dialog, so that the status need not tell of it */
  guint name_id;
};

G_DEFINE_FINAL_TYPE (TdadNotifier, tdad_notifier, G_TYPE_OBJECT)

static const TdadStatus *
get_status (TdadNotifier *self)
{
  return tdad_navigator_get_status (self->navigator);
}

static gboolean
is_watched (TdadNotifier *self)
{
  GtkRoot *own = gtk_widget_get_root (self->widget);
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++) {
    g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);

    for (GtkWindow *up = window; up; up = gtk_window_get_transient_for (up))
      if (GTK_ROOT (up) == own && gtk_window_is_active (window))
        return TRUE;
  }
  return !own;
}

/* GNOME sends a click on a notification to the owner of the application's D-Bus name. No process of
 * a non-unique application owns that name, so the process that notified last takes it. */
static void
claim_clicks (TdadNotifier *self)
{
  GDBusConnection *bus = g_application_get_dbus_connection (self->application);

  g_clear_handle_id (&self->name_id, g_bus_unown_name);
  if (bus)
    self->name_id = g_bus_own_name_on_connection (
        bus, g_application_get_application_id (self->application),
        G_BUS_NAME_OWNER_FLAGS_ALLOW_REPLACEMENT | G_BUS_NAME_OWNER_FLAGS_REPLACE, NULL, NULL, NULL,
        NULL);
}

static char *
dup_id (TdadNotifier *self, const char *key)
{
  return g_strconcat (self->action, "/", key, NULL);
}

static void
notify (TdadNotifier *self, const char *key, const char *title, const char *detail)
{
  if (is_watched (self))
    return;

  g_autoptr (GNotification) notification = g_notification_new (title);
  g_autofree char *project = tdad_wording_dup_project_name (get_status (self)->project);
  g_autofree char *line = tdad_text_to_line (detail, LONGEST_BODY);
  g_autofree char *body = g_strdup_printf ("%s: %s", project, line);
  g_autofree char *action = g_strconcat ("app.", self->action, NULL);
  g_autofree char *id = dup_id (self, key);

  g_notification_set_body (notification, body);
  g_notification_set_default_action_and_target (notification, action, "s", key);
  claim_clicks (self);
  g_application_send_notification (self->application, id, notification);
  g_hash_table_add (self->sent, g_strdup (key));
}

static void
withdraw (TdadNotifier *self, const char *key)
{
  g_autofree char *id = dup_id (self, key);

  if (g_hash_table_remove (self->sent, key))
    g_application_withdraw_notification (self->application, id);
}

static void
notify_of_question (TdadNotifier *self, const char *key, const char *feature, const char *question)
{
  g_autofree char *title = g_strdup_printf (_("“%s” Needs You"), feature);

  notify (self, key, title, question);
}

static void
follow_questions (TdadNotifier *self, gboolean is_news)
{
  const TdadStatus *status = get_status (self);
  GPtrArray *nodes = status->project->graph->nodes;

  for (guint i = 0; i < nodes->len; i++) {
    const TdadNodeStatus *feature = tdad_status_get (status, nodes->pdata[i]);
    const char *key = feature->node->key;

    if (feature->node->kind != TDAD_NODE_FEATURE)
      continue;
    if (feature->condition != TDAD_CONDITION_NEEDS_YOU) {
      if (g_hash_table_remove (self->asking, key))
        withdraw (self, key);
    } else if (g_hash_table_add (self->asking, g_strdup (key)) && is_news) {
      g_autofree char *title = tdad_wording_dup_title (feature->node);

      notify_of_question (self, key, title, tdad_wording_get_reason (feature));
    }
  }
}

static void
on_navigated (TdadNotifier *self, TdadChange change)
{
  const TdadStatus *status = get_status (self);
  gboolean was_running = self->is_running;

  if (!(change & TDAD_CHANGE_STATUS))
    return;
  self->is_running = status->autopilot_is_running;
  follow_questions (self, TRUE);
  if (self->is_running && !was_running)
    withdraw (self, WHOLE_RUN);
  if (was_running && !self->is_running && !self->is_end_reported) {
    g_autofree char *counts
        = tdad_tally_dup_text (&tdad_status_get (status, status->project->graph->root)->tally);

    notify (self, WHOLE_RUN, _("Auto-Pilot Ended"), counts);
  }
}

static void
on_control_changed (TdadNotifier *self, TdadControl *control)
{
  TdadRunning running = tdad_control_get_running (control);

  if (running == TDAD_RUNNING_AUTOPILOT || running == TDAD_RUNNING_ELSEWHERE)
    self->is_end_reported = running == TDAD_RUNNING_AUTOPILOT;
}

static void
on_autopilot_finished (TdadNotifier *self, const TdadSummary *summary, TdadControl *control)
{
  g_autofree char *headline = tdad_summary_dup_headline (summary);

  self->is_end_reported = TRUE;
  /* The user knows of their own Stop. */
  if (!tdad_control_is_stopping (control))
    notify (self, WHOLE_RUN,
            summary->was_stopped ? _("Auto-Pilot Stopped") : _("Auto-Pilot Finished"),
            summary->stop_reason ? summary->stop_reason : headline);
}

static void
on_attention (TdadNotifier *self, TdadAgentTerminal *agent)
{
  const TdadAgentInfo *task = tdad_agent_terminal_get_info (agent);

  if (tdad_agent_terminal_needs_user (agent))
    notify_of_question (self, task->key, task->title,
                        _("its agent asks a question in its terminal"));
  else
    withdraw (self, task->key);
}

/* Auto-Pilot's agents show in the status, but one that got a single step does not. */
static void
on_agent_started (TdadNotifier *self, TdadAgentTerminal *agent, TdadControl *control)
{
  if (tdad_control_get_running (control) == TDAD_RUNNING_AGENT)
    g_signal_connect_object (agent, "attention", G_CALLBACK (on_attention), self,
                             G_CONNECT_SWAPPED);
}

static void
on_clicked (TdadNotifier *self, GVariant *key)
{
  GtkRoot *window = gtk_widget_get_root (self->widget);

  if (!window)
    return;
  gtk_window_present (GTK_WINDOW (window));
  gtk_widget_activate_action (self->widget, "view.go", "(ss)", "review",
                              g_variant_get_string (key, NULL));
}

static void
tdad_notifier_finalize (GObject *object)
{
  TdadNotifier *self = TDAD_NOTIFIER (object);
  g_autoptr (GPtrArray) sent = tdad_text_set_list (self->sent);

  /* After the window has closed, a click on its notifications would do nothing. */
  for (guint i = 0; i < sent->len && g_application_get_is_registered (self->application); i++)
    withdraw (self, sent->pdata[i]);
  g_clear_handle_id (&self->name_id, g_bus_unown_name);
  g_action_map_remove_action (G_ACTION_MAP (self->application), self->action);
  g_object_unref (self->application);
  g_object_unref (self->navigator);
  g_hash_table_unref (self->asking);
  g_hash_table_unref (self->sent);
  g_free (self->action);
  G_OBJECT_CLASS (tdad_notifier_parent_class)->finalize (object);
}

static void
tdad_notifier_class_init (TdadNotifierClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_notifier_finalize;
}

static void
tdad_notifier_init (TdadNotifier *self)
{
  g_autofree char *unique = g_uuid_string_random ();
  g_autoptr (GSimpleAction) action = NULL;

  self->asking = tdad_text_set_new ();
  self->sent = tdad_text_set_new ();
  self->application = g_object_ref (g_application_get_default ());
  self->action = g_strconcat ("show-", unique, NULL);
  action = g_simple_action_new (self->action, G_VARIANT_TYPE_STRING);
  g_signal_connect_object (action, "activate", G_CALLBACK (on_clicked), self, G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (self->application), G_ACTION (action));
}

TdadNotifier *
tdad_notifier_new (GtkWidget *widget, TdadNavigator *navigator, TdadControl *control)
{
  TdadNotifier *self = g_object_new (TDAD_TYPE_NOTIFIER, NULL);

  self->widget = widget;
  self->navigator = g_object_ref (navigator);
  self->is_running = get_status (self)->autopilot_is_running;
  follow_questions (self, FALSE);
  g_signal_connect_object (navigator, "changed", G_CALLBACK (on_navigated), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "changed", G_CALLBACK (on_control_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "autopilot-finished", G_CALLBACK (on_autopilot_finished), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (control, "agent-started", G_CALLBACK (on_agent_started), self,
                           G_CONNECT_SWAPPED);
  return self;
}
