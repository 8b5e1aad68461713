#include "autopilot/tdad-remote.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-lock.h"
#include "base/tdad-text.h"
#include "store/tdad-store.h"
#include <errno.h>
#include <gio/gunixsocketaddress.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define ANSWER_SECONDS 30
#define POLL_US (20 * G_TIME_SPAN_MILLISECOND)
#define MAX_FOLDER_LENGTH 70 /* a socket's whole path has at most 107 bytes */

struct _TdadRemote {
  GObject parent_instance;
  GSocketService *service;
  char *folder;
  char *path;
};

G_DEFINE_FINAL_TYPE (TdadRemote, tdad_remote, G_TYPE_OBJECT)

enum { STOP, SAY, N_SIGNALS };
static guint signals[N_SIGNALS];

static gboolean
send_line (GIOStream *stream, JsonObject *json, GError **error)
{
  g_autofree char *text = g_strdelimit (tdad_json_format (json), "\n", ' ');
  g_autofree char *line = g_strconcat (text, "\n", NULL);

  return g_output_stream_write_all (g_io_stream_get_output_stream (stream), line, strlen (line),
                                    NULL, NULL, error);
}

static GSocketConnection *
connect_to (const char *path, GError **error)
{
  g_autoptr (GSocketAddress) address = g_unix_socket_address_new (path);
  g_autoptr (GSocketClient) client
      = g_object_new (G_TYPE_SOCKET_CLIENT, "timeout", ANSWER_SECONDS, "enable-proxy", FALSE, NULL);

  return g_socket_client_connect (client, G_SOCKET_CONNECTABLE (address), NULL, error);
}

static JsonObject *
ask (const char *root, JsonObject *request, GError **error)
{
  g_autofree char *path = tdad_lock_is_held (root, TDAD_AUTOPILOT_LOCK)
                              ? tdad_file_read_text (root, TDAD_AUTOPILOT_LOCK, NULL)
                              : NULL;

  if (path == NULL) {
    tdad_fail_cannot_run (error, "%s", _("Auto-Pilot is not running on this project"));
    return NULL;
  }

  g_autoptr (GSocketConnection) connection = connect_to (path, error);
  if (connection == NULL || !send_line (G_IO_STREAM (connection), request, error))
    return NULL;

  g_autoptr (GDataInputStream) lines
      = g_data_input_stream_new (g_io_stream_get_input_stream (G_IO_STREAM (connection)));
  g_autofree char *line = g_data_input_stream_read_line_utf8 (lines, NULL, NULL, NULL);
  if (line == NULL)
    tdad_fail_cannot_run (error, "%s", _("Auto-Pilot did not answer"));
  return line != NULL ? tdad_json_parse (line, error) : NULL;
}

gboolean
tdad_remote_stop (const char *root, GError **error)
{
  g_autoptr (JsonObject) request = json_object_new ();

  json_object_set_string_member (request, "command", "stop");

  g_autoptr (JsonObject) answer = ask (root, request, error);
  while (answer != NULL && tdad_lock_is_held (root, TDAD_AUTOPILOT_LOCK))
    g_usleep (POLL_US);
  return answer != NULL;
}

const char *
tdad_remote_say (const TdadStatus *status, const TdadNode *feature, const char *text,
                 GError **error)
{
  g_autoptr (JsonObject) request = json_object_new ();
  g_autoptr (JsonObject) answer = NULL;
  g_autofree char *plain = tdad_text_from_output (text, strlen (text));

  json_object_set_string_member (request, "command", "say");
  json_object_set_string_member (request, "key", feature->key);
  json_object_set_string_member (request, "text", plain);
  if (tdad_text_is_blank (plain))
    tdad_fail_invalid (error, "%s", _("the message is empty"));
  else if (status->autopilot_is_running
           && tdad_status_get (status, feature)->activity == TDAD_ACTIVITY_NONE)
    tdad_fail_invalid (error, _("Auto-Pilot has no work left on “%s”"), feature->key);
  else
    answer = ask (status->project->root, request, error);
  if (answer == NULL)
    return NULL;
  return tdad_json_get_boolean (answer, "delivered") ? _("Delivered to its agent.")
                                                     : _("Queued for its next step.");
}

static void
on_request (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (TdadRemote) self = data;
  g_autofree char *line = g_data_input_stream_read_line_finish_utf8 (G_DATA_INPUT_STREAM (source),
                                                                     result, NULL, NULL);
  g_autoptr (JsonObject) request = line != NULL ? tdad_json_parse (line, NULL) : NULL;
  g_autoptr (JsonObject) answer = json_object_new ();
  const char *command = tdad_json_get_string (request, "command");
  const char *key = tdad_json_get_string (request, "key");
  const char *text = tdad_json_get_string (request, "text");
  gboolean was_delivered = FALSE;

  if (g_strcmp0 (command, "stop") == 0)
    g_signal_emit (self, signals[STOP], 0);
  else if (g_strcmp0 (command, "say") == 0 && key != NULL && text != NULL)
    g_signal_emit (self, signals[SAY], 0, key, text, &was_delivered);
  json_object_set_boolean_member (answer, "delivered", was_delivered);
  send_line (g_object_get_data (source, "connection"), answer, NULL);
}

static gboolean
on_incoming (TdadRemote *self, GSocketConnection *connection)
{
  g_autoptr (GDataInputStream) lines
      = g_data_input_stream_new (g_io_stream_get_input_stream (G_IO_STREAM (connection)));

  g_socket_set_timeout (g_socket_connection_get_socket (connection), ANSWER_SECONDS);
  g_object_set_data_full (G_OBJECT (lines), "connection", g_object_ref (connection),
                          g_object_unref);
  g_data_input_stream_read_line_async (lines, G_PRIORITY_DEFAULT, NULL, on_request,
                                       g_object_ref (self));
  return TRUE;
}

TdadRemote *
tdad_remote_listen (GError **error)
{
  g_autoptr (TdadRemote) self = g_object_new (TDAD_TYPE_REMOTE, NULL);
  const char *runtime = g_getenv ("XDG_RUNTIME_DIR");
  gboolean is_usable
      = runtime != NULL && strlen (runtime) < MAX_FOLDER_LENGTH && g_access (runtime, W_OK) == 0;

  self->folder = g_build_filename (is_usable ? runtime : "/tmp", "tdad-XXXXXX", NULL);
  if (g_mkdtemp (self->folder) == NULL) {
    tdad_fail_cannot_run (error, "%s: %s", self->folder, g_strerror (errno));
    return NULL;
  }
  self->path = g_build_filename (self->folder, "autopilot", NULL);

  g_autoptr (GSocketAddress) address = g_unix_socket_address_new (self->path);
  g_signal_connect_object (self->service, "incoming", G_CALLBACK (on_incoming), self,
                           G_CONNECT_SWAPPED);
  if (!g_socket_listener_add_address (G_SOCKET_LISTENER (self->service), address,
                                      G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT, NULL, NULL,
                                      error))
    return NULL;
  return g_steal_pointer (&self);
}

void
tdad_remote_remove_dead (const char *path)
{
  /* The path comes from a file in the project, so it may be anything. */
  if (!g_regex_match_simple ("^/.*/tdad-[[:alnum:]]{6}/autopilot\\z", path, 0, 0)
      || g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return;

  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GError) error = NULL;
  G_GNUC_UNUSED g_autoptr (GSocketConnection) connection = connect_to (path, &error);

  /* In a copy of a project, the lock file names the socket of the original's run. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED) && g_unlink (path) == 0)
    g_rmdir (folder);
}

const char *
tdad_remote_get_path (TdadRemote *self)
{
  return self->path;
}

static void
tdad_remote_finalize (GObject *object)
{
  TdadRemote *self = TDAD_REMOTE (object);

  g_socket_service_stop (self->service);
  g_socket_listener_close (G_SOCKET_LISTENER (self->service));
  g_object_unref (self->service);
  if (self->path != NULL) {
    g_unlink (self->path);
    g_rmdir (self->folder);
  }
  g_free (self->path);
  g_free (self->folder);
  G_OBJECT_CLASS (tdad_remote_parent_class)->finalize (object);
}

static void
tdad_remote_class_init (TdadRemoteClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_remote_finalize;
  signals[STOP] = g_signal_new ("stop", TDAD_TYPE_REMOTE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
  signals[SAY] = g_signal_new ("say", TDAD_TYPE_REMOTE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_BOOLEAN, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void
tdad_remote_init (TdadRemote *self)
{
  self->service = g_socket_service_new ();
}
