#include "process/tdad-ports.h"

#include "base/tdad-error.h"
#include "process/tdad-remote.h"
#include <gio/gnetworking.h>

#define CHUNK_SIZE 65536

/* A row of /proc/net/tcp in the state LISTEN, on any address, 127.0.0.1 or ::1. */
#define LISTENER "^ *\\d+: (?:0+|(?:0{16}FFFF0000)?0100007F|0{24}01000000):([0-9A-F]{4}) \\S+ 0A "

GHashTable *
tdad_ports_list_listening (void)
{
  static const char *const tables[] = { "/proc/net/tcp", "/proc/net/tcp6" };
  g_autoptr (GRegex) listener = g_regex_new (LISTENER, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  GHashTable *ports = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++) {
    g_autofree char *rows = NULL;
    g_autoptr (GMatchInfo) match = NULL;

    if (!g_file_get_contents (tables[i], &rows, NULL, NULL))
      continue;
    for (g_regex_match (listener, rows, 0, &match); g_match_info_matches (match);
         g_match_info_next (match, NULL)) {
      g_autofree char *port = g_match_info_fetch (match, 1);
      g_hash_table_add (ports, GUINT_TO_POINTER (strtoul (port, NULL, 16)));
    }
  }
  return ports;
}

GSocket *
tdad_ports_open_socket (int server, GSocketFamily family, GError **error)
{
  int socket = -1;
  int code = tdad_remote_open_socket (server, family == G_SOCKET_FAMILY_IPV6, &socket);

  if (code == 0)
    return g_socket_new_from_fd (socket, error);
  tdad_fail_cannot_run (error, "%s", g_strerror (code));
  return NULL;
}

struct TdadPortRelay {
  GPtrArray *listeners; /* GSocket */
  GCancellable *cancel;
  GThread *acceptor;
  GThreadPool *connections;
};

typedef struct {
  GSocket *from;
  GSocket *to;
  GCancellable *cancel;
} Direction;

/* Each direction ends by itself, since a client may finish sending and still wait for its answer.
 */
static gpointer
copy_bytes (gpointer data)
{
  const Direction *way = data;
  g_autofree char *buffer = g_malloc (CHUNK_SIZE);
  gssize length = 0, sent = 0;

  while (sent >= 0
         && (length = g_socket_receive (way->from, buffer, CHUNK_SIZE, way->cancel, NULL)) > 0)
    for (gssize at = 0; at < length && sent >= 0; at += sent)
      sent = g_socket_send (way->to, buffer + at, length - at, way->cancel, NULL);
  g_socket_shutdown (way->to, FALSE, TRUE, NULL);
  return NULL;
}

static GSocket *
open_on_host (GSocketFamily family, GError **error)
{
  return g_socket_new (family, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);
}

GSocket *
tdad_ports_connect (TdadOpenSocketFunc open_socket, guint16 port, GCancellable *cancel)
{
  static const char *const hosts[] = { "127.0.0.1", "::1" };

  for (guint i = 0; i < G_N_ELEMENTS (hosts); i++) {
    g_autoptr (GSocketAddress) address = g_inet_socket_address_new_from_string (hosts[i], port);
    g_autoptr (GSocket) socket = open_socket (g_socket_address_get_family (address), NULL);

    if (socket != NULL && g_socket_connect (socket, address, cancel, NULL))
      return g_steal_pointer (&socket);
  }
  return NULL;
}

static void
relay_connection (gpointer socket, gpointer data)
{
  TdadPortRelay *self = data;
  g_autoptr (GSocket) inside = socket;
  g_autoptr (GSocketAddress) address = g_socket_get_local_address (inside, NULL);
  g_autoptr (GSocket) outside
      = address != NULL
            ? tdad_ports_connect (open_on_host,
                                  g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (address)),
                                  self->cancel)
            : NULL;

  if (outside == NULL)
    return;
  /* Else each small query of a database would wait 40 ms. */
  g_socket_set_option (inside, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
  g_socket_set_option (outside, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);

  Direction back = { outside, inside, self->cancel };
  GThread *answers = g_thread_new ("port-relay", copy_bytes, &back);
  copy_bytes (&(Direction){ inside, outside, self->cancel });
  g_thread_join (answers);
}

/* Not a GSocketListener: GLib 2.74 leaks its sources when another thread cancels. */
static gpointer
accept_connections (gpointer data)
{
  TdadPortRelay *self = data;
  guint count = self->listeners->len;
  g_autofree GPollFD *events = g_new0 (GPollFD, count + 1);

  for (guint i = 0; i < count; i++)
    events[i] = (GPollFD){ .fd = g_socket_get_fd (self->listeners->pdata[i]), .events = G_IO_IN };
  g_cancellable_make_pollfd (self->cancel, &events[count]);
  while (!g_cancellable_is_cancelled (self->cancel)) {
    gboolean has_events = g_poll (events, count + 1, -1) > 0;

    for (guint i = 0; has_events && i < count; i++) {
      GSocket *socket = events[i].revents != 0
                            ? g_socket_accept (self->listeners->pdata[i], self->cancel, NULL)
                            : NULL;

      if (socket != NULL)
        g_thread_pool_push (self->connections, socket, NULL);
    }
  }
  g_cancellable_release_fd (self->cancel);
  return NULL;
}

/* A machine without IPv6 has only the one address. */
static void
listen_inside (TdadPortRelay *self, int server, const char *host, guint16 port)
{
  g_autoptr (GSocketAddress) address = g_inet_socket_address_new_from_string (host, port);
  g_autoptr (GSocket) socket
      = tdad_ports_open_socket (server, g_socket_address_get_family (address), NULL);

  if (socket != NULL)
    g_socket_set_listen_backlog (socket, SOMAXCONN);
  if (socket != NULL && g_socket_bind (socket, address, TRUE, NULL)
      && g_socket_listen (socket, NULL))
    g_ptr_array_add (self->listeners, g_steal_pointer (&socket));
}

TdadPortRelay *
tdad_port_relay_start (int server, GHashTable *ports)
{
  TdadPortRelay *self = g_new0 (TdadPortRelay, 1);
  g_autoptr (GList) numbers = g_hash_table_get_keys (ports);

  self->listeners = g_ptr_array_new_with_free_func (g_object_unref);
  self->cancel = g_cancellable_new ();
  for (GList *port = numbers; port != NULL; port = port->next) {
    listen_inside (self, server, "127.0.0.1", GPOINTER_TO_UINT (port->data));
    listen_inside (self, server, "::1", GPOINTER_TO_UINT (port->data));
  }
  self->connections = g_thread_pool_new (relay_connection, self, -1, FALSE, NULL);
  self->acceptor = g_thread_new ("port-relay", accept_connections, self);
  return self;
}

void
tdad_port_relay_stop (TdadPortRelay *self)
{
  g_cancellable_cancel (self->cancel);
  g_thread_join (self->acceptor);
  g_thread_pool_free (self->connections, FALSE, TRUE);
  g_ptr_array_unref (self->listeners);
  g_object_unref (self->cancel);
  g_free (self);
}
