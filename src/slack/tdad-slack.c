#include "slack/tdad-slack.h"

#include "base/tdad-lock.h"
#include "slack/tdad-slack-inbox.h"
#include "slack/tdad-slack-pace.h"
#include "slack/tdad-slack-socket.h"
#include "slack/views/tdad-slack-text.h"
#include <glib/gi18n.h>

#define LONGEST_STOP_MS 10000
#define STOP_CHECK_MS 50

struct _TdadSlack {
  GObject parent_instance;
  TdadLock *lock;
  TdadSlackApi *api;
  TdadSlackSocket *socket;
  char *team;
  TdadSlackPublisher *publisher;
  TdadSlackInbox *inbox;
  GCancellable *cancel;
  TdadSlackState state;
  gboolean is_stopping;
  gint64 stop_by;
};

G_DEFINE_FINAL_TYPE (TdadSlack, tdad_slack, G_TYPE_OBJECT)

static guint news_signal;

static void
tell (TdadSlack *self, const char *line)
{
  if (self->state != TDAD_SLACK_FAILED && !self->is_stopping)
    g_signal_emit (self, news_signal, 0, line);
}

static void
set_state (TdadSlack *self, TdadSlackState state, const char *line)
{
  if (self->state == TDAD_SLACK_FAILED)
    return;
  self->state = state;
  tdad_slack_publisher_set_connected (self->publisher, state == TDAD_SLACK_CONNECTED);
  if (state == TDAD_SLACK_FAILED)
    tdad_slack_publisher_fail (self->publisher);
  if (!self->is_stopping)
    g_signal_emit (self, news_signal, 0, line);
}

TdadSlackState
tdad_slack_get_state (TdadSlack *self)
{
  return self->state;
}

TdadSlackRun *
tdad_slack_get_run (TdadSlack *self)
{
  return tdad_slack_publisher_get_run (self->publisher);
}

void
tdad_slack_begin_run (TdadSlack *self)
{
  if (tdad_slack_get_run (self) == NULL)
    tdad_slack_publisher_open_run (self->publisher, NULL, TRUE);
}

void
tdad_slack_end_run (TdadSlack *self)
{
  tdad_slack_publisher_close_run (self->publisher, TRUE);
}

static void
on_envelope (TdadSlack *self, JsonObject *payload, TdadSlackAck *ack)
{
  gboolean is_serving = !self->is_stopping && self->state != TDAD_SLACK_FAILED;
  TdadSlackRequest *request = is_serving ? tdad_slack_request_parse (payload, self->team) : NULL;

  if (request != NULL)
    tdad_slack_inbox_take (self->inbox, request, ack);
  else
    tdad_slack_ack_send (ack, NULL);
}

static void
on_failed (TdadSlack *self, const char *message)
{
  set_state (self, TDAD_SLACK_FAILED, message);
}

static void
on_lost (TdadSlack *self, const char *message)
{
  g_autofree char *line = g_strdup_printf (_("%s; connecting again"), message);

  set_state (self, TDAD_SLACK_CONNECTING, line);
}

static void
on_connected (TdadSlack *self, gboolean is_shared)
{
  if (self->state != TDAD_SLACK_CONNECTED)
    set_state (self, TDAD_SLACK_CONNECTED,
               is_shared
                   ? _("connected to Slack, but another program uses the same Slack app, and "
                       "will get some of the clicks; give each computer its own Slack app")
                   : _("connected to Slack"));
  tdad_slack_publisher_refresh (self->publisher);
}

static void
listen_to (TdadSlack *self, gpointer source, const char *signal, GCallback handler)
{
  g_signal_connect_object (source, signal, handler, self, G_CONNECT_SWAPPED);
}

static void
on_identified (GObject *api, GAsyncResult *result, gpointer data)
{
  g_autoptr (TdadSlack) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) identity = tdad_slack_api_finish (result, &error);

  if (self->is_stopping)
    return;
  self->team = g_strdup (tdad_json_get_string (identity, "team_id"));
  if (self->team == NULL) {
    on_failed (self, error != NULL ? error->message : _("the bot token belongs to no workspace"));
    return;
  }
  self->socket = tdad_slack_socket_new (self->api);
  listen_to (self, self->socket, "connected", G_CALLBACK (on_connected));
  listen_to (self, self->socket, "lost", G_CALLBACK (on_lost));
  listen_to (self, self->socket, "disabled", G_CALLBACK (on_failed));
  listen_to (self, self->socket, "envelope", G_CALLBACK (on_envelope));
}

/* Slack sends each click to just one of an app's sockets, so only one program may serve an app. */
static TdadLock *
lock_app (const TdadSlackSetup *setup, GError **error)
{
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "tdad", NULL);
  g_autofree char *app = tdad_slack_text_digest (setup->tokens[TDAD_TOKEN_BOT], NULL);
  g_autofree char *path = g_strconcat ("slack/", app, ".lock", NULL);
  g_autoptr (GError) cause = NULL;

  /* If this fails, so does the lock, which says why. */
  g_mkdir_with_parents (folder, 0700);

  g_autofree char *real = realpath (folder, NULL);
  TdadLock *lock = tdad_lock_try (real != NULL ? real : folder, path, &cause);
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_BUSY))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_BUSY,
                         _("another window or `tdad slack` is using this Slack app"));
  else if (cause != NULL)
    g_propagate_prefixed_error (error, g_steal_pointer (&cause), "%s: ", folder);
  return lock;
}

TdadSlack *
tdad_slack_start (TdadSlackSetup *setup, const char *root, TdadLiveStatus *live_status,
                  const TdadSlackHost *host, gpointer host_data, GError **error)
{
  TdadLock *lock = lock_app (setup, error);

  if (lock == NULL)
    return NULL;

  TdadSlack *self = g_object_new (TDAD_TYPE_SLACK, NULL);
  self->lock = lock;
  self->api = tdad_slack_api_new (setup);
  self->publisher = tdad_slack_publisher_new (self->api, setup, live_status);
  self->inbox = tdad_slack_inbox_new (self->api, setup, root, self->publisher, host, host_data,
                                      self->cancel);
  listen_to (self, self->api, "troubled", G_CALLBACK (tell));
  listen_to (self, self->api, "revoked", G_CALLBACK (on_failed));
  tdad_slack_api_call (self->api, "auth.test", NULL, TDAD_SLACK_KEEP_TRYING, self->cancel,
                       on_identified, g_object_ref (self));
  return self;
}

/* This runs from the main loop, because the socket must not be freed while it emits a signal. */
static gboolean
continue_stopping (gpointer task)
{
  TdadSlack *self = g_task_get_source_object (task);

  g_clear_object (&self->socket);
  if (self->state == TDAD_SLACK_CONNECTED && tdad_slack_now () < self->stop_by
      && !tdad_slack_publisher_flush (self->publisher))
    return G_SOURCE_CONTINUE;
  g_cancellable_cancel (self->cancel);
  /* Wait for an edit that is being saved. */
  if (!tdad_slack_publisher_close (self->publisher) || !tdad_slack_inbox_is_idle (self->inbox))
    return G_SOURCE_CONTINUE;
  g_clear_pointer (&self->lock, tdad_lock_release);
  g_task_return_boolean (task, TRUE);
  return G_SOURCE_REMOVE;
}

void
tdad_slack_stop_async (TdadSlack *self, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, data);
  g_autoptr (GSource) timer = g_timeout_source_new (STOP_CHECK_MS);

  self->is_stopping = TRUE;
  tdad_slack_inbox_close (self->inbox);
  tdad_slack_publisher_begin_stop (self->publisher);
  self->stop_by = tdad_slack_now () + LONGEST_STOP_MS;
  g_task_attach_source (task, timer, continue_stopping);
}

static void
tdad_slack_finalize (GObject *object)
{
  TdadSlack *self = TDAD_SLACK (object);

  g_object_unref (self->inbox);
  g_object_unref (self->publisher);
  g_object_unref (self->api);
  g_object_unref (self->cancel);
  g_free (self->team);
  G_OBJECT_CLASS (tdad_slack_parent_class)->finalize (object);
}

static void
tdad_slack_class_init (TdadSlackClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_slack_finalize;
  news_signal = g_signal_new ("news", TDAD_TYPE_SLACK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
tdad_slack_init (TdadSlack *self)
{
  self->cancel = g_cancellable_new ();
}
