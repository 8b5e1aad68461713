#include "service/tdad-client.h"

#include "base/tdad-error.h"
#include "base/tdad-text.h"
#include "process/tdad-host.h"
#include "process/tdad-program.h"
#include "process/tdad-run-lock.h"
#include "process/tdad-search-path.h"
#include "service/tdad-channel.h"
#include "service/tdad-engine.h"
#include "service/tdad-socket.h"
#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <sys/socket.h>

struct _TdadClient {
  GObject parent_instance;
  TdadChannel *channel;  /* NULL once the engine has closed it */
  GCancellable *launch;  /* NULL unless an engine that we started is still there */
  GHashTable *terminals; /* feature key → the TdadAgentTerminal of its agent working */
  TdadQueue *queue;
  TdadQueue *latest; /* as the engine sent it; `queue` also shows our unanswered commands */
  guint n_unanswered;
  TdadSummary *summary;
  GError *error;
};

typedef struct {
  char *root;
  TdadRunLife life;
  int socket;
} Launch;

G_DEFINE_FINAL_TYPE (TdadClient, tdad_client, G_TYPE_OBJECT)

enum { QUEUE_CHANGED, PROGRESS, TEST_OUTPUT, AGENT_STARTED, ENDED, N_SIGNALS };
static guint signals[N_SIGNALS];

static void
send_command (TdadClient *self, TdadMessageKind kind, GVariant *body)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (body);

  if (self->channel != NULL)
    tdad_channel_send (self->channel, kind, owned);
}

static void
on_keys (TdadClient *self, GBytes *keys, TdadAgentTerminal *terminal)
{
  send_command (self, TDAD_COMMAND_KEYS,
                tdad_pack_bytes (tdad_agent_terminal_get_info (terminal)->key, keys));
}

static void
on_resized (TdadClient *self, guint columns, guint rows, TdadAgentTerminal *terminal)
{
  send_command (self, TDAD_COMMAND_RESIZE,
                g_variant_new ("(sqq)", tdad_agent_terminal_get_info (terminal)->key,
                               (guint16)columns, (guint16)rows));
}

static void
finish_terminal (TdadClient *self, const char *key, TdadAnswerKind ending)
{
  g_autofree char *own_key = NULL;
  g_autoptr (TdadAgentTerminal) terminal = NULL;

  if (!g_hash_table_steal_extended (self->terminals, key, (gpointer *)&own_key,
                                    (gpointer *)&terminal))
    return;
  g_signal_handlers_disconnect_by_data (terminal, self);
  tdad_agent_terminal_finish (terminal, ending);
}

static void
add_terminal (TdadClient *self, GVariant *body)
{
  TdadAgentInfo info = tdad_unpack_agent (body);
  TdadAgentTerminal *terminal = tdad_agent_terminal_new (&info);

  finish_terminal (self, info.key, TDAD_ANSWER_DONE);
  g_hash_table_insert (self->terminals, g_strdup (info.key), terminal);
  g_signal_connect_object (terminal, "keys", G_CALLBACK (on_keys), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (terminal, "resized", G_CALLBACK (on_resized), self, G_CONNECT_SWAPPED);
  g_signal_emit (self, signals[AGENT_STARTED], 0, terminal);
}

static void
update_terminal (TdadClient *self, TdadMessageKind kind, GVariant *body)
{
  const char *key = NULL;
  g_autoptr (GVariant) value = NULL;

  g_variant_get (body, "(&s@*)", &key, &value);

  TdadAgentTerminal *terminal = g_hash_table_lookup (self->terminals, key);
  if (terminal == NULL)
    return;
  if (kind == TDAD_MESSAGE_AGENT_OUTPUT) {
    g_autoptr (GBytes) bytes = g_variant_get_data_as_bytes (value);

    if (g_bytes_get_size (bytes) > 0)
      tdad_agent_terminal_feed (terminal, bytes);
  } else if (kind == TDAD_MESSAGE_AGENT_ATTENTION) {
    tdad_agent_terminal_set_needs_user (terminal, g_variant_get_boolean (value));
  } else {
    finish_terminal (self, key, MIN (g_variant_get_uint32 (value), TDAD_ANSWER_NOT_LOGGED_IN));
  }
}

/* The engine's queue is shown only once all our commands are answered. An older queue would make
 * the controls jump back for a moment. */
static void
show_engines_queue (TdadClient *self)
{
  if (self->n_unanswered > 0 || self->latest == NULL)
    return;
  g_clear_pointer (&self->queue, tdad_queue_free);
  self->queue = tdad_queue_copy (self->latest);
  g_signal_emit (self, signals[QUEUE_CHANGED], 0);
}

static void
on_message (TdadClient *client, guint kind, GVariant *body)
{
  g_autoptr (TdadClient) self = g_object_ref (client);
  g_autoptr (GBytes) bytes = NULL;
  const char *key = NULL, *line = NULL;

  switch (kind) {
  case TDAD_MESSAGE_QUEUE:
    g_clear_pointer (&self->latest, tdad_queue_free);
    self->latest = tdad_unpack_queue (body);
    show_engines_queue (self);
    break;
  case TDAD_MESSAGE_REPLY:
    self->n_unanswered -= self->n_unanswered > 0;
    show_engines_queue (self);
    break;
  case TDAD_MESSAGE_PROGRESS:
    g_variant_get (body, "(m&s&s)", &key, &line);
    g_signal_emit (self, signals[PROGRESS], 0, key, line);
    break;
  case TDAD_MESSAGE_TEST_OUTPUT:
    bytes = tdad_unpack_bytes (body, &key);
    if (g_bytes_get_size (bytes) > 0)
      g_signal_emit (self, signals[TEST_OUTPUT], 0, key, bytes);
    break;
  case TDAD_MESSAGE_AGENT_STARTED:
    add_terminal (self, body);
    break;
  case TDAD_MESSAGE_AGENT_OUTPUT:
  case TDAD_MESSAGE_AGENT_ATTENTION:
  case TDAD_MESSAGE_AGENT_FINISHED:
    update_terminal (self, kind, body);
    break;
  case TDAD_MESSAGE_ENDED:
    g_clear_pointer (&self->summary, tdad_summary_free);
    self->summary = tdad_unpack_summary (body);
    break;
  case TDAD_MESSAGE_FAILED:
    g_clear_error (&self->error);
    self->error = tdad_unpack_error (body);
    break;
  default:
    break;
  }
}

/* Emits "ended" only once the engine has exited, so that nothing of the run is left when the caller
 * continues. */
static void
end_if_gone (TdadClient *client)
{
  g_autoptr (TdadClient) self = g_object_ref (client);

  if (self->channel != NULL || self->launch != NULL)
    return;

  g_autoptr (GPtrArray) keys = tdad_text_set_list (self->terminals);
  for (guint i = 0; i < keys->len; i++)
    finish_terminal (self, keys->pdata[i], TDAD_ANSWER_STOPPED);
  g_clear_pointer (&self->queue, tdad_queue_free);
  if (self->summary == NULL && self->error == NULL)
    g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED,
                         _("Auto-Pilot was killed, or has crashed; start it again to continue"));
  g_signal_emit (self, signals[ENDED], 0, self->error == NULL ? self->summary : NULL, self->error);
}

static void
on_closed (TdadClient *self, const GError *fault)
{
  g_clear_object (&self->channel);
  if (fault != NULL && self->error == NULL)
    self->error = g_error_copy (fault);
  end_if_gone (self);
}

/* Takes @fd. */
static void
follow (TdadClient *self, int fd, TdadFollowFlags flags)
{
  self->channel = tdad_channel_new (fd);
  g_signal_connect_object (self->channel, "message", G_CALLBACK (on_message), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->channel, "closed", G_CALLBACK (on_closed), self,
                           G_CONNECT_SWAPPED);
  send_command (self, TDAD_COMMAND_FOLLOW, g_variant_new_uint32 (flags));
}

/* A detached engine must not keep the pipes or the terminal of whoever started it. */
static int
open_engine_log (const Launch *launch, GError **error)
{
  if (launch->life == TDAD_RUN_DETACHED && !tdad_run_lock_make_folder (error))
    return -1;

  g_autofree char *path = tdad_run_lock_dup_path (launch->root, TDAD_RUN_LOG);
  int fd = launch->life == TDAD_RUN_TIED
               ? fcntl (STDERR_FILENO, F_DUPFD_CLOEXEC, 3)
               : open (path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600);
  if (fd < 0)
    tdad_fail_cannot_run (error, "%s: %s", path, g_strerror (errno));
  return fd;
}

/* Starts the engine on the host. In the Flatpak, `tdad` there is a script that starts a separate
 * instance. */
static gboolean
spawn_engine (const Launch *launch, TdadChild *child, GError **error)
{
  g_autofree char *program = tdad_program_find_own_for_host ("tdad", error);
  int log = program != NULL ? open_engine_log (launch, error) : -1;

  if (log < 0)
    return FALSE;

  g_autofree char *path = tdad_search_path_dup ();
  g_auto (GStrv) environment = g_environ_setenv (tdad_host_dup_environment (), "PATH", path, TRUE);
  int code = tdad_host_spawn (
      &(TdadSpawn){ .program = program,
                    .folder = launch->root,
                    .argv = (const char *[]){ program, TDAD_ENGINE_OPTION, NULL },
                    .environment = (const char *const *)environment,
                    .streams = (const int[]){ launch->socket, log, log },
                    .n_streams = 3 },
      child);
  close (log);
  return code == 0
         || tdad_fail_cannot_run (error, _("cannot start %s in %s: %s"), program, launch->root,
                                  g_strerror (code));
}

/* Runs in a thread, because finding the PATH may have to wait for the login shell. The thread lasts
 * as long as the engine. */
static gpointer
launch_and_wait (gpointer data)
{
  g_autoptr (GTask) task = data;
  const Launch *launch = g_task_get_task_data (task);
  GError *error = NULL;
  TdadChild child = { 0 };
  gboolean is_started = spawn_engine (launch, &child, &error);

  close (launch->socket);
  if (is_started)
    g_task_return_int (task, tdad_child_wait (child));
  else
    g_task_return_error (task, error);
  return NULL;
}

static void
on_engine_gone (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  gssize exit_code = g_task_propagate_int (G_TASK (result), &error);

  /* The client has been dropped. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  TdadClient *self = data;
  if (error == NULL && exit_code > 0)
    g_set_error (
        &error, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED,
        _("Auto-Pilot was killed, or has crashed (exit code %d); start it again to continue"),
        (int)exit_code);
  if (self->error == NULL)
    self->error = g_steal_pointer (&error);
  g_clear_object (&self->launch);
  end_if_gone (self);
}

static void
free_launch (gpointer launch)
{
  g_free (((Launch *)launch)->root);
  g_free (launch);
}

TdadClient *
tdad_client_start (const char *root, const TdadAutopilotOptions *options, TdadRunLife life,
                   TdadFollowFlags flags)
{
  TdadClient *self = g_object_new (TDAD_TYPE_CLIENT, NULL);
  int ends[2];

  self->launch = g_cancellable_new ();

  g_autoptr (GTask) task = g_task_new (NULL, self->launch, on_engine_gone, self);
  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    g_task_return_new_error (task, TDAD_ERROR, TDAD_ERROR_CANNOT_RUN, "%s", g_strerror (errno));
    return self;
  }
  follow (self, ends[0], flags);
  send_command (self, TDAD_COMMAND_START,
                g_variant_new ("(b@*)", life == TDAD_RUN_TIED, tdad_pack_options (options)));
  g_task_set_task_data (
      task, g_memdup2 (&(Launch){ g_strdup (root), life, ends[1] }, sizeof (Launch)), free_launch);
  g_thread_unref (g_thread_new ("engine", launch_and_wait, g_steal_pointer (&task)));
  return self;
}

TdadClient *
tdad_client_attach (const char *root, TdadFollowFlags flags, GError **error)
{
  int fd = tdad_socket_connect (root, error);
  TdadClient *self = fd >= 0 ? g_object_new (TDAD_TYPE_CLIENT, NULL) : NULL;

  if (self != NULL)
    follow (self, fd, flags);
  return self;
}

const TdadQueue *
tdad_client_get_queue (TdadClient *self)
{
  return self->queue;
}

void
tdad_client_steer (TdadClient *self, const TdadSteer *steer)
{
  self->n_unanswered++;
  send_command (self, TDAD_COMMAND_STEER, tdad_pack_steer (steer));
  /* The queue shows the command at once, so that a second key press acts on the result of the
   * first. */
  if (self->queue != NULL) {
    tdad_steer_show_in (steer, self->queue);
    g_signal_emit (self, signals[QUEUE_CHANGED], 0);
  }
}

void
tdad_client_stop (TdadClient *self)
{
  tdad_client_steer (self, &(TdadSteer){ .kind = TDAD_STEER_STOP });
}

static void
tdad_client_finalize (GObject *object)
{
  TdadClient *self = TDAD_CLIENT (object);

  if (self->channel != NULL)
    tdad_channel_close (self->channel);
  g_clear_object (&self->channel);
  g_cancellable_cancel (self->launch);
  g_clear_object (&self->launch);
  g_hash_table_unref (self->terminals);
  g_clear_pointer (&self->queue, tdad_queue_free);
  g_clear_pointer (&self->latest, tdad_queue_free);
  g_clear_pointer (&self->summary, tdad_summary_free);
  g_clear_error (&self->error);
  G_OBJECT_CLASS (tdad_client_parent_class)->finalize (object);
}

static guint
add_signal (const char *name, guint n_parameters, GType first, GType second)
{
  return g_signal_new (name, TDAD_TYPE_CLIENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                       n_parameters, first, second);
}

static void
tdad_client_class_init (TdadClientClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_client_finalize;
  signals[QUEUE_CHANGED] = add_signal ("queue-changed", 0, 0, 0);
  signals[PROGRESS] = add_signal ("progress", 2, G_TYPE_STRING, G_TYPE_STRING);
  signals[TEST_OUTPUT] = add_signal ("test-output", 2, G_TYPE_STRING, G_TYPE_BYTES);
  signals[AGENT_STARTED] = add_signal ("agent-started", 1, TDAD_TYPE_AGENT_TERMINAL, 0);
  signals[ENDED] = add_signal ("ended", 2, G_TYPE_POINTER, G_TYPE_POINTER);
}

static void
tdad_client_init (TdadClient *self)
{
  self->terminals = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
}
