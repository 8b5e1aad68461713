#include "runner/tdad-stand-in.h"

#include "process/tdad-confinement.h"

#define READ_SIZE 65536
#define PAGE "<!doctype html><html><body>&nbsp;</body></html>"
#define ANSWER "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n" PAGE

/* Reads to the end, since closing with unread input would reset the connection. */
static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GSocketConnection) connection = data;
  g_autoptr (GBytes) bytes
      = g_input_stream_read_bytes_finish (G_INPUT_STREAM (source), result, NULL);
  GSocket *socket = g_socket_connection_get_socket (connection);

  if (bytes == NULL || g_bytes_get_size (bytes) == 0)
    return;
  /* After the first time, the sending side is shut and this does nothing. */
  g_socket_send (socket, ANSWER, strlen (ANSWER), NULL, NULL);
  g_socket_shutdown (socket, FALSE, TRUE, NULL);
  g_input_stream_read_bytes_async (G_INPUT_STREAM (source), READ_SIZE, G_PRIORITY_DEFAULT, NULL,
                                   on_read, g_steal_pointer (&connection));
}

static gboolean
on_incoming (GSocketService *service, GSocketConnection *connection, GObject *unused, gpointer data)
{
  g_input_stream_read_bytes_async (g_io_stream_get_input_stream (G_IO_STREAM (connection)),
                                   READ_SIZE, G_PRIORITY_DEFAULT, NULL, on_read,
                                   g_object_ref (connection));
  return TRUE;
}

GSocketService *
tdad_stand_in_start (TdadStandIn kind, guint16 *port, GError **error)
{
  g_autoptr (GSocketService) service = g_socket_service_new ();
  g_autoptr (GSocketAddress) any_port = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) bound = NULL;
  g_autoptr (GSocket) socket = tdad_confinement_open_socket (G_SOCKET_FAMILY_IPV4, error);

  if (socket == NULL || !g_socket_bind (socket, any_port, TRUE, error)
      || !g_socket_listen (socket, error)
      || (bound = g_socket_get_local_address (socket, error)) == NULL
      || !g_socket_listener_add_socket (G_SOCKET_LISTENER (service), socket, NULL, error))
    return NULL;
  if (kind == TDAD_STAND_IN_BLANK)
    g_signal_connect (service, "incoming", G_CALLBACK (on_incoming), NULL);
  *port = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound));
  return g_steal_pointer (&service);
}

void
tdad_stand_in_stop (GSocketService *service)
{
  g_socket_service_stop (service);
  g_socket_listener_close (G_SOCKET_LISTENER (service));
  g_object_unref (service);
}
