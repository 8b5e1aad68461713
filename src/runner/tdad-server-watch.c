#include "runner/tdad-server-watch.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "process/tdad-host.h"
#include "runner/tdad-run-folder.h"
#include <fcntl.h>
#include <gio/gunixsocketaddress.h>
#include <glib/gstdio.h>

/* The tail can grow to twice this size, which still fits a socket's buffer. So answering never
 * blocks. */
#define TAIL_BYTES 49152

struct TdadServerWatch {
  char *root;
  TdadRunFolder *folder;
  char *absolute_folder;
  TdadServers *servers;
  GSource *source;
  GString *tail;
  guint64 total;
  gboolean is_ready;
};

static void
keep_output (GBytes *bytes, gpointer data)
{
  TdadServerWatch *self = data;

  self->total += g_bytes_get_size (bytes);
  tdad_text_keep_tail (self->tail, bytes, TAIL_BYTES);
}

static gboolean
answer (GSocket *listener, GIOCondition condition, gpointer data)
{
  TdadServerWatch *self = data;
  g_autoptr (GSocket) socket = g_socket_accept (listener, NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  if (socket == NULL)
    return G_SOURCE_CONTINUE;
  /* What a server printed before the question belongs before the answer. */
  tdad_servers_drain (self->servers);
  g_string_printf (text, "%" G_GUINT64_FORMAT "\n", self->total);
  g_string_append_len (text, self->tail->str, self->tail->len);
  g_socket_send_with_blocking (socket, text->str, text->len, FALSE, NULL, NULL);
  return G_SOURCE_CONTINUE;
}

/* Where the file system has no sockets, tests go without their share of the output. */
static void
listen_for_questions (TdadServerWatch *self)
{
  /* A socket's path is limited to about 100 bytes, which this spelling keeps to. */
  int folder = g_open (self->absolute_folder, O_PATH | O_CLOEXEC, 0);
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d/output", folder);
  g_autoptr (GSocketAddress) address = g_unix_socket_address_new (path);
  g_autoptr (GSocket) socket
      = g_socket_new (G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT, NULL);

  if (socket != NULL && g_socket_bind (socket, address, FALSE, NULL)) {
    g_socket_set_blocking (socket, FALSE);
    g_socket_set_listen_backlog (socket, 128);
    g_socket_listen (socket, NULL);
    self->source = g_socket_create_source (socket, G_IO_IN, NULL);
    g_source_set_callback (self->source, G_SOURCE_FUNC (answer), self, NULL);
    g_source_attach (self->source, g_main_context_get_thread_default ());
  }
  if (folder >= 0)
    g_close (folder, NULL);
}

static GStrv
dup_probe_variables (TdadServerWatch *self, const char *probe)
{
  GStrv configured = (GStrv)tdad_servers_get_variables (self->servers);
  const char *own = g_environ_getenv (configured, "NODE_OPTIONS");
  g_autoptr (GString) quoted = g_string_new (probe);

  g_string_replace (quoted, "\\", "\\\\", 0);
  g_string_replace (quoted, "\"", "\\\"", 0);

  g_autofree char *options
      = g_strconcat ("--require \"", quoted->str, "\" ",
                     own != NULL ? own : tdad_host_getenv ("NODE_OPTIONS"), NULL);
  GStrv variables = g_environ_setenv (NULL, "NODE_OPTIONS", options, TRUE);
  return g_environ_setenv (variables, "TDAD_SERVER_FOLDER", self->absolute_folder, TRUE);
}

TdadServerWatch *
tdad_server_watch_start (const char *root, TdadServers *servers, const char *probe, GError **error)
{
  TdadRunFolder *folder = tdad_run_folder_new (root, error);

  if (folder == NULL)
    return NULL;

  g_autoptr (TdadServerWatch) self = g_new0 (TdadServerWatch, 1);
  self->root = g_strdup (root);
  self->folder = folder;
  self->absolute_folder = g_build_filename (root, tdad_run_folder_get_path (folder), NULL);
  self->servers = servers;
  self->tail = g_string_new (NULL);
  listen_for_questions (self);

  g_auto (GStrv) variables = probe != NULL ? dup_probe_variables (self, probe) : NULL;
  if (!tdad_servers_launch (servers, (const char *const *)variables, keep_output, self, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
tdad_server_watch_free (TdadServerWatch *self)
{
  tdad_servers_stop (self->servers);
  if (self->source != NULL)
    g_source_destroy (self->source);
  g_clear_pointer (&self->source, g_source_unref);
  tdad_run_folder_free (self->folder);
  g_string_free (self->tail, TRUE);
  g_free (self->absolute_folder);
  g_free (self->root);
  g_free (self);
}

const char *
tdad_server_watch_get_folder (TdadServerWatch *self)
{
  return self->absolute_folder;
}

gboolean
tdad_server_watch_await (TdadServerWatch *self, GError **error)
{
  g_autofree char *sign = g_build_filename (tdad_run_folder_get_path (self->folder), "ready", NULL);

  if (!self->is_ready)
    self->is_ready = tdad_servers_await (self->servers, error)
                     && tdad_file_write_text (self->root, sign, "", error);
  return self->is_ready;
}

GStrv
tdad_server_watch_dup_secrets (TdadServerWatch *self)
{
  g_autofree char *path
      = g_build_filename (tdad_run_folder_get_path (self->folder), "secrets", NULL);
  g_autofree char *text = tdad_file_read_text (self->root, path, NULL);

  return g_strsplit (text != NULL ? text : "", "\n", -1);
}
