#include "slack/tdad-slack-socket.h"

#include "base/tdad-text.h"
#include "slack/tdad-slack-pace.h"
#include <glib/gi18n.h>

#define DEFAULT_PING_SECONDS 10
#define MISSED_PINGS 3
#define WATCH_SECONDS 1
/* A click carries its whole view, which is far more than libsoup takes by default. */
#define MAX_PAYLOAD_BYTES (8L * 1024 * 1024)
/* An old socket stays open until all that came through it is acknowledged. */
#define HANDOVER_MS 3000
/* Only a socket that has lasted this long ends the back-off. */
#define STEADY_MS 30000

struct TdadSlackAck {
  SoupWebsocketConnection *connection;
  char *envelope_id;
};

struct _TdadSlackSocket {
  GObject parent_instance;
  TdadSlackApi *api;
  GCancellable *cancel;
  SoupWebsocketConnection *current; /* NULL while the next is being opened */
  GPtrArray *retired;
  gint64 greeted_at; /* 0 until the current socket has got its hello */
  gint64 heard_at;
  guint ping_seconds;
  guint n_failures;
  gboolean has_connected;
  guint retry_id;
  guint watch_id;
};

G_DEFINE_FINAL_TYPE (TdadSlackSocket, tdad_slack_socket, G_TYPE_OBJECT)

enum { CONNECTED, LOST, DISABLED, ENVELOPE, N_SIGNALS };
static guint signals[N_SIGNALS];

static void open_next (gpointer data);

static gboolean
is_open (SoupWebsocketConnection *connection)
{
  return soup_websocket_connection_get_state (connection) == SOUP_WEBSOCKET_STATE_OPEN;
}

gboolean
tdad_slack_ack_send (TdadSlackAck *self, JsonObject *payload)
{
  g_autoptr (JsonObject) ack = tdad_slack_object_new ("envelope_id", self->envelope_id, NULL);
  gboolean can_send = is_open (self->connection);

  if (payload != NULL)
    json_object_set_object_member (ack, "payload", payload);

  g_autofree char *text = tdad_json_format (ack);
  if (can_send)
    soup_websocket_connection_send_text (self->connection, text);
  g_object_unref (self->connection);
  g_free (self->envelope_id);
  g_free (self);
  return can_send;
}

static void
close_connection (TdadSlackSocket *self, SoupWebsocketConnection *connection)
{
  g_signal_handlers_disconnect_by_data (connection, self);
  if (is_open (connection))
    soup_websocket_connection_close (connection, SOUP_WEBSOCKET_CLOSE_NORMAL, NULL);
  g_object_unref (connection);
}

static gboolean
has_lasted (const TdadSlackSocket *self, guint wait)
{
  return self->greeted_at != 0
         && tdad_slack_now () - self->greeted_at > tdad_slack_scale_wait (wait);
}

/* Opens a new socket, and keeps listening to the old socket meanwhile. @trouble is NULL when Slack
 * has asked for the change. */
static void
replace (TdadSlackSocket *self, const char *trouble)
{
  if (self->current != NULL)
    g_ptr_array_add (self->retired, g_steal_pointer (&self->current));
  if (has_lasted (self, STEADY_MS))
    self->n_failures = 0;
  self->greeted_at = 0;
  self->retry_id = g_timeout_add_once (
      trouble != NULL ? tdad_slack_back_off (++self->n_failures) : 0, open_next, self);
  if (trouble != NULL)
    g_signal_emit (self, signals[LOST], 0, trouble);
}

static void
take_hello (TdadSlackSocket *self, JsonObject *hello)
{
  /* Only the first hello counts. A later count may include our own old sockets. */
  gboolean is_shared
      = !self->has_connected && tdad_json_get_number (hello, "num_connections", 1) > 1;

  self->has_connected = TRUE;
  self->greeted_at = self->heard_at = tdad_slack_now ();
  g_signal_emit (self, signals[CONNECTED], 0, is_shared);
}

/* Slack also sends `disconnect` to refuse a socket, for example when the app has too many. */
static void
take_disconnect (TdadSlackSocket *self, const char *reason)
{
  const char *routine[] = { "warning", "refresh_requested", NULL };
  g_autofree char *code = tdad_text_to_line (reason != NULL ? reason : "?", 60);
  g_autofree char *trouble = g_strdup_printf (_("Slack closed the connection (%s)"), code);

  replace (self, g_strv_contains (routine, code) ? NULL : trouble);
}

static void
on_pong (TdadSlackSocket *self, GBytes *bytes, SoupWebsocketConnection *connection)
{
  if (connection == self->current && self->greeted_at != 0)
    self->heard_at = tdad_slack_now ();
}

static void
on_message (TdadSlackSocket *self, int kind, GBytes *bytes, SoupWebsocketConnection *connection)
{
  /* libsoup has checked that text is UTF-8, and ended it with a NUL. */
  const char *text = kind == SOUP_WEBSOCKET_DATA_TEXT ? g_bytes_get_data (bytes, NULL) : NULL;
  g_autoptr (JsonObject) message = text != NULL ? tdad_json_parse (text, NULL) : NULL;
  const char *type = tdad_json_get_string (message, "type");
  const char *envelope_id = tdad_json_get_string (message, "envelope_id");
  const char *reason = tdad_json_get_string (message, "reason");

  on_pong (self, bytes, connection);
  if (envelope_id != NULL) {
    TdadSlackAck ack = { g_object_ref (connection), g_strdup (envelope_id) };
    g_signal_emit (self, signals[ENVELOPE], 0, tdad_json_get_object (message, "payload"),
                   g_memdup2 (&ack, sizeof ack));
  } else if (g_strcmp0 (reason, "link_disabled") == 0) {
    g_signal_emit (self, signals[DISABLED], 0,
                   _("Socket Mode was turned off in the Slack app's settings"));
  } else if (connection == self->current && g_strcmp0 (type, "hello") == 0) {
    take_hello (self, message);
  } else if (connection == self->current && g_strcmp0 (type, "disconnect") == 0) {
    take_disconnect (self, reason);
  }
}

/* On `closing` too: Slack leaves TCP open, so `closed` comes seconds later. */
static void
on_closed (TdadSlackSocket *self, SoupWebsocketConnection *connection)
{
  if (connection == self->current)
    replace (self, _("the connection to Slack was closed"));
}

static void
on_opened (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  SoupWebsocketConnection *connection
      = soup_session_websocket_connect_finish (SOUP_SESSION (session), result, &error);
  TdadSlackSocket *self = data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (connection == NULL) {
    g_prefix_error (&error, "%s", _("Slack's socket cannot be opened: "));
    replace (self, error->message);
    return;
  }
  self->current = connection;
  self->heard_at = tdad_slack_now ();
  soup_websocket_connection_set_max_incoming_payload_size (connection, MAX_PAYLOAD_BYTES);
  soup_websocket_connection_set_keepalive_interval (connection, self->ping_seconds);
  g_signal_connect_swapped (connection, "message", G_CALLBACK (on_message), self);
  g_signal_connect_swapped (connection, "pong", G_CALLBACK (on_pong), self);
  g_signal_connect_swapped (connection, "closing", G_CALLBACK (on_closed), self);
  g_signal_connect_swapped (connection, "closed", G_CALLBACK (on_closed), self);
}

static void
on_address (GObject *api, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) response = tdad_slack_api_finish (result, &error);
  const char *url = tdad_json_get_string (response, "url");
  TdadSlackSocket *self = data;

  if (tdad_slack_is_cancelled (result))
    return;
  if (response == NULL || !tdad_slack_check_url (url, &error)) {
    replace (self, error->message);
    return;
  }

  g_autoptr (SoupMessage) request = soup_message_new (SOUP_METHOD_GET, url);
  soup_session_websocket_connect_async (tdad_slack_api_get_session (self->api), request, NULL, NULL,
                                        G_PRIORITY_DEFAULT, self->cancel, on_opened, self);
}

static void
open_next (gpointer data)
{
  TdadSlackSocket *self = data;

  self->retry_id = 0;
  tdad_slack_api_call (self->api, TDAD_SLACK_CONNECT, NULL, TDAD_SLACK_KEEP_TRYING, self->cancel,
                       on_address, self);
}

/* libsoup never gives up on a silent socket. Time asleep counts as silence. Sockets are freed only
 * here, where none of them is emitting a signal. */
static gboolean
watch (gpointer data)
{
  TdadSlackSocket *self = data;
  gint64 now = tdad_slack_now ();
  gboolean is_handed_over = has_lasted (self, HANDOVER_MS);

  /* Only the oldest retired socket has ever worked. The later ones never got a hello. */
  for (guint i = self->retired->len; i-- > 0;)
    if (is_handed_over || i > 0 || !is_open (self->retired->pdata[i]))
      close_connection (self, g_ptr_array_remove_index (self->retired, i));
  if (self->current != NULL && now - self->heard_at > 1000L * MISSED_PINGS * self->ping_seconds)
    replace (self, _("Slack has stopped answering"));
  return G_SOURCE_CONTINUE;
}

TdadSlackSocket *
tdad_slack_socket_new (TdadSlackApi *api)
{
  TdadSlackSocket *self = g_object_new (TDAD_TYPE_SLACK_SOCKET, NULL);

  self->api = g_object_ref (api);
  open_next (self);
  return self;
}

static void
tdad_slack_socket_finalize (GObject *object)
{
  TdadSlackSocket *self = TDAD_SLACK_SOCKET (object);

  g_cancellable_cancel (self->cancel);
  g_clear_handle_id (&self->retry_id, g_source_remove);
  g_source_remove (self->watch_id);
  if (self->current != NULL)
    close_connection (self, self->current);
  for (guint i = 0; i < self->retired->len; i++)
    close_connection (self, self->retired->pdata[i]);
  g_ptr_array_unref (self->retired);
  g_object_unref (self->cancel);
  g_object_unref (self->api);
  G_OBJECT_CLASS (tdad_slack_socket_parent_class)->finalize (object);
}

static guint
add_signal (const char *name, guint n_parameters, GType type)
{
  return g_signal_new (name, TDAD_TYPE_SLACK_SOCKET, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                       G_TYPE_NONE, n_parameters, type, type);
}

static void
tdad_slack_socket_class_init (TdadSlackSocketClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_slack_socket_finalize;
  signals[CONNECTED] = add_signal ("connected", 1, G_TYPE_BOOLEAN);
  signals[LOST] = add_signal ("lost", 1, G_TYPE_STRING);
  signals[DISABLED] = add_signal ("disabled", 1, G_TYPE_STRING);
  signals[ENVELOPE] = add_signal ("envelope", 2, G_TYPE_POINTER);
}

static void
tdad_slack_socket_init (TdadSlackSocket *self)
{
  const char *chosen = g_getenv ("TDAD_SLACK_PING_SECONDS");
  guint64 seconds = DEFAULT_PING_SECONDS;

  if (chosen != NULL)
    g_ascii_string_to_unsigned (chosen, 10, 1, G_MAXUINT16, &seconds, NULL);
  self->ping_seconds = seconds;
  self->cancel = g_cancellable_new ();
  self->retired = g_ptr_array_new ();
  self->watch_id = g_timeout_add_seconds (WATCH_SECONDS, watch, self);
}
