#include "service/tdad-server.h"

#include "process/tdad-run-lock.h"
#include "service/tdad-channel.h"
#include "service/tdad-event-log.h"
#include "service/tdad-socket.h"
#include <gio/gio.h>
#include <glib-unix.h>
#include <sys/socket.h>

#define LINGER_MS 1000
#define MAX_CLIENTS 64
#define MAX_UNREAD_REPLIES 1000

struct _TdadServer {
  GObject parent_instance;
  TdadEventLog *log;
  GPtrArray *clients;
  guint last_number;
  guint n_checked; /* peers that are being checked now */
  char *path;      /* NULL unless it listens */
  int listener;
  guint listener_id;
};

typedef struct {
  TdadServer *server;
  guint number;
  TdadChannel *channel;
  gboolean follows;
  TdadFollowFlags flags;
  guint64 position;  /* of the last event that it was sent */
  guint64 joined_at; /* events up to this position are scroll-back */
  GQueue replies;    /* TdadLoggedEvents, each with the position that it comes after */
} Client;

G_DEFINE_FINAL_TYPE (TdadServer, tdad_server, G_TYPE_OBJECT)

enum { COMMAND, CLIENTS_CHANGED, N_SIGNALS };
static guint signals[N_SIGNALS];

static void
free_reply (gpointer reply)
{
  g_variant_unref (((TdadLoggedEvent *)reply)->body);
  g_free (reply);
}

static void
free_client (gpointer data)
{
  Client *client = data;

  tdad_channel_close (client->channel);
  g_object_unref (client->channel);
  g_queue_clear_full (&client->replies, free_reply);
  g_free (client);
}

static void
remove_client (Client *client)
{
  TdadServer *self = client->server;

  g_ptr_array_remove (self->clients, client);
  g_signal_emit (self, signals[CLIENTS_CHANGED], 0);
}

static void
send_event (Client *client, const TdadLoggedEvent *event)
{
  gboolean is_output
      = event->kind == TDAD_MESSAGE_AGENT_OUTPUT || event->kind == TDAD_MESSAGE_TEST_OUTPUT;
  const char *key = NULL;

  client->position = event->position;
  if (is_output && (client->flags & TDAD_FOLLOW_OUTPUT) == 0)
    return;
  if (!is_output || event->position > client->joined_at) {
    tdad_channel_send (client->channel, event->kind, event->body);
    return;
  }

  g_autoptr (GBytes) output = tdad_unpack_bytes (event->body, &key);
  g_autoptr (GBytes) harmless = tdad_scrollback_remove_queries (output);
  tdad_channel_send (client->channel, event->kind, tdad_pack_bytes (key, harmless));
}

/* Sends until the socket is full, so at most one message waits in memory. */
static void
catch_up (Client *client)
{
  while (tdad_channel_is_drained (client->channel)) {
    const TdadLoggedEvent *reply = g_queue_peek_head (&client->replies);
    const TdadLoggedEvent *event
        = client->follows ? tdad_event_log_get_next (client->server->log, client->position) : NULL;

    if (reply != NULL && (event == NULL || event->position > reply->position)) {
      tdad_channel_send (client->channel, reply->kind, reply->body);
      free_reply (g_queue_pop_head (&client->replies));
    } else if (event != NULL) {
      send_event (client, event);
    } else {
      return;
    }
  }
}

static void
on_message (Client *client, guint kind, GVariant *body)
{
  TdadServer *self = client->server;

  if (client->replies.length > MAX_UNREAD_REPLIES) {
    remove_client (client);
  } else if (kind == TDAD_COMMAND_FOLLOW) {
    client->follows = TRUE;
    client->flags = g_variant_get_uint32 (body);
    client->joined_at = tdad_event_log_get_position (self->log);
    catch_up (client);
    g_signal_emit (self, signals[CLIENTS_CHANGED], 0);
  } else {
    g_signal_emit (self, signals[COMMAND], 0, client->number, kind, body);
  }
}

static void
add_client (TdadServer *self, int fd)
{
  Client *client = g_new0 (Client, 1);

  client->server = self;
  client->number = ++self->last_number;
  client->channel = tdad_channel_new (fd);
  g_signal_connect_swapped (client->channel, "message", G_CALLBACK (on_message), client);
  g_signal_connect_swapped (client->channel, "drained", G_CALLBACK (catch_up), client);
  g_signal_connect_swapped (client->channel, "closed", G_CALLBACK (remove_client), client);
  g_ptr_array_add (self->clients, client);
  tdad_channel_send (client->channel, TDAD_MESSAGE_WELCOME, g_variant_new ("()"));
}

static void
check_in_thread (GTask *task, gpointer source, gpointer fd, GCancellable *unused)
{
  GError *error = NULL;

  if (tdad_socket_check_peer (GPOINTER_TO_INT (fd), &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_checked (GObject *source, GAsyncResult *result, gpointer fd)
{
  TdadServer *self = TDAD_SERVER (source);
  g_autoptr (GError) error = NULL;

  self->n_checked--;
  if (g_task_propagate_boolean (G_TASK (result), &error)) {
    add_client (self, GPOINTER_TO_INT (fd));
    return;
  }

  g_autoptr (TdadChannel) refused = tdad_channel_new (GPOINTER_TO_INT (fd));
  tdad_channel_send (refused, TDAD_MESSAGE_FAILED, tdad_pack_error (error));
}

/* Nothing is read from a peer before it has been checked. */
static gboolean
on_incoming (int listener, GIOCondition condition, gpointer data)
{
  TdadServer *self = data;
  int fd = accept4 (listener, NULL, NULL, SOCK_CLOEXEC);

  if (fd >= 0 && self->clients->len + self->n_checked >= MAX_CLIENTS) {
    close (fd);
  } else if (fd >= 0) {
    g_autoptr (GTask) task = g_task_new (self, NULL, on_checked, GINT_TO_POINTER (fd));

    self->n_checked++;
    g_task_set_task_data (task, GINT_TO_POINTER (fd), NULL);
    g_task_run_in_thread (task, check_in_thread);
  }
  return G_SOURCE_CONTINUE;
}

gboolean
tdad_server_listen (TdadServer *self, const char *root, GError **error)
{
  g_autofree char *path = tdad_run_lock_dup_path (root, TDAD_RUN_SOCKET);

  self->listener = tdad_socket_listen (path, error);
  if (self->listener < 0)
    return FALSE;
  self->path = g_steal_pointer (&path);
  self->listener_id = g_unix_fd_add (self->listener, G_IO_IN, on_incoming, self);
  return TRUE;
}

void
tdad_server_stop_listening (TdadServer *self)
{
  if (self->path == NULL)
    return;
  unlink (self->path);
  g_clear_pointer (&self->path, g_free);
  g_clear_handle_id (&self->listener_id, g_source_remove);
  close (self->listener);
}

static Client *
find_client (TdadServer *self, guint number)
{
  for (guint i = 0; i < self->clients->len; i++)
    if (((Client *)self->clients->pdata[i])->number == number)
      return self->clients->pdata[i];
  return NULL;
}

void
tdad_server_publish (TdadServer *self, TdadMessageKind kind, GVariant *body)
{
  tdad_event_log_add (self->log, kind, body);
  for (guint i = 0; i < self->clients->len; i++)
    catch_up (self->clients->pdata[i]);
}

void
tdad_server_reply (TdadServer *self, guint number, GVariant *body)
{
  Client *client = find_client (self, number);
  TdadLoggedEvent reply
      = { tdad_event_log_get_position (self->log), TDAD_MESSAGE_REPLY, g_variant_ref_sink (body) };

  if (client == NULL) {
    g_variant_unref (body);
    return;
  }
  g_queue_push_tail (&client->replies, g_memdup2 (&reply, sizeof reply));
  catch_up (client);
}

gboolean
tdad_server_has_client (TdadServer *self, guint number)
{
  return find_client (self, number) != NULL;
}

gboolean
tdad_server_has_window (TdadServer *self)
{
  for (guint i = 0; i < self->clients->len; i++)
    if ((((Client *)self->clients->pdata[i])->flags & TDAD_FOLLOW_WINDOW) != 0)
      return TRUE;
  return FALSE;
}

/* A client whose channel is drained has caught up. With @number 0, this asks about all. */
static gboolean
is_behind (TdadServer *self, guint number)
{
  for (guint i = 0; i < self->clients->len; i++) {
    Client *client = self->clients->pdata[i];

    if ((number == 0 || client->number == number) && !tdad_channel_is_drained (client->channel))
      return TRUE;
  }
  return FALSE;
}

static void
on_linger_over (gpointer timer_id)
{
  *(guint *)timer_id = 0;
}

void
tdad_server_finish (TdadServer *self, gboolean waits_for_starter)
{
  guint timer_id = g_timeout_add_once (LINGER_MS, on_linger_over, &timer_id);

  while (self->n_checked > 0 || (timer_id != 0 && is_behind (self, 0))
         || (waits_for_starter && is_behind (self, TDAD_STARTER)))
    g_main_context_iteration (NULL, TRUE);
  g_clear_handle_id (&timer_id, g_source_remove);

  guint64 end = tdad_event_log_get_position (self->log);
  const TdadLoggedEvent *last = tdad_event_log_get_next (self->log, end - 1);
  for (guint i = 0; last != NULL && i < self->clients->len; i++) {
    Client *client = self->clients->pdata[i];

    if (client->follows && !tdad_channel_is_drained (client->channel))
      tdad_channel_send_last (client->channel, last->kind, last->body);
  }
}

TdadServer *
tdad_server_new (int starter_fd)
{
  TdadServer *self = g_object_new (TDAD_TYPE_SERVER, NULL);

  add_client (self, starter_fd);
  return self;
}

static void
tdad_server_finalize (GObject *object)
{
  TdadServer *self = TDAD_SERVER (object);

  tdad_server_stop_listening (self);
  g_ptr_array_unref (self->clients);
  tdad_event_log_free (self->log);
  G_OBJECT_CLASS (tdad_server_parent_class)->finalize (object);
}

static void
tdad_server_class_init (TdadServerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_server_finalize;
  signals[COMMAND] = g_signal_new ("command", TDAD_TYPE_SERVER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 3, G_TYPE_UINT, G_TYPE_UINT, G_TYPE_POINTER);
  signals[CLIENTS_CHANGED] = g_signal_new ("clients-changed", TDAD_TYPE_SERVER, G_SIGNAL_RUN_LAST,
                                           0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
tdad_server_init (TdadServer *self)
{
  self->log = tdad_event_log_new ();
  self->clients = g_ptr_array_new_with_free_func (free_client);
}
