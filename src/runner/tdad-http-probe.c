#include "runner/tdad-http-probe.h"

#include "process/tdad-confinement.h"
#include "process/tdad-ports.h"

#define GREETING "HTTP/"

typedef struct {
  char *request; /* NULL to stop at the connection */
  GCancellable *cancel;
  GSocketConnection *connection;
  char answer[sizeof GREETING];
  gboolean is_over;
  gboolean succeeded;
} Probe;

static void
on_answer (GObject *source, GAsyncResult *result, gpointer data)
{
  Probe *probe = data;

  g_input_stream_read_all_finish (G_INPUT_STREAM (source), result, NULL, NULL);
  probe->succeeded = g_str_equal (probe->answer, GREETING);
  probe->is_over = TRUE;
}

/* Takes @connection, which may be NULL. */
static void
ask (Probe *probe, GSocketConnection *connection)
{
  probe->connection = connection;
  if (probe->connection == NULL || probe->request == NULL) {
    probe->succeeded = probe->connection != NULL;
    probe->is_over = TRUE;
    return;
  }

  GIOStream *stream = G_IO_STREAM (probe->connection);
  g_output_stream_write_all (g_io_stream_get_output_stream (stream), probe->request,
                             strlen (probe->request), NULL, probe->cancel, NULL);
  g_input_stream_read_all_async (g_io_stream_get_input_stream (stream), probe->answer,
                                 strlen (GREETING), G_PRIORITY_DEFAULT, probe->cancel, on_answer,
                                 probe);
}

static void
on_connected (GObject *source, GAsyncResult *result, gpointer probe)
{
  ask (probe, g_socket_client_connect_to_uri_finish (G_SOCKET_CLIENT (source), result, NULL));
}

/* The sandbox may have a loopback of its own, on which a connection is made or refused at once. */
static GSocketConnection *
connect_in_sandbox (guint16 port)
{
  g_autoptr (GSocket) socket = tdad_ports_connect (tdad_confinement_open_socket, port, NULL);

  return socket != NULL ? g_socket_connection_factory_create_connection (socket) : NULL;
}

static char *
dup_request (GUri *uri, const char *path)
{
  g_autofree char *escaped
      = g_uri_escape_string (path, G_URI_RESERVED_CHARS_ALLOWED_IN_PATH "?%", FALSE);

  return g_strdup_printf ("GET %s HTTP/1.1\r\nHost: %s:%d\r\nConnection: close\r\n\r\n", escaped,
                          g_uri_get_host (uri), g_uri_get_port (uri));
}

gboolean
tdad_http_probe (TdadWaiter *waiter, const char *url, const char *path, gint64 timeout_ms)
{
  g_autoptr (GUri) uri = g_uri_parse (url, G_URI_FLAGS_SCHEME_NORMALIZE, NULL);
  g_autoptr (GSocketClient) client = g_socket_client_new ();
  g_autoptr (GCancellable) cancel = g_cancellable_new ();
  g_autofree char *request = path != NULL ? dup_request (uri, path) : NULL;
  Probe probe = { .request = request, .cancel = cancel };

  g_socket_client_set_enable_proxy (client, FALSE);
  if (tdad_confinement_get_shared () != NULL)
    ask (&probe, connect_in_sandbox (g_uri_get_port (uri)));
  else
    g_socket_client_connect_to_uri_async (client, url, g_uri_get_port (uri), cancel, on_connected,
                                          &probe);
  tdad_waiter_wait_for_flag (waiter, &probe.is_over, timeout_ms);
  g_cancellable_cancel (cancel);
  while (!probe.is_over)
    g_main_context_iteration (g_main_context_get_thread_default (), TRUE);
  g_clear_object (&probe.connection);
  return probe.succeeded;
}
