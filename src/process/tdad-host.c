#include "process/tdad-host.h"

#include "base/tdad-error.h"
#include "base/tdad-tokens.h"
#include "process/tdad-supervisor.h"
#include "process/tdad-wire.h"
#include <errno.h>
#include <gio/gio.h>
#include <sys/socket.h>
#include <unistd.h>

#define NOT_CONNECTED (-1)

static int server = NOT_CONNECTED;
static pid_t server_pid;
static GStrv host_environment; /* NULL for our own */

static gboolean
start_server (const char *const *argv, int lifeline, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_autofree char *complaint = NULL;

  g_subprocess_launcher_take_fd (launcher, lifeline, TDAD_SUPERVISOR_LIFELINE);

  g_autoptr (GSubprocess) starter = g_subprocess_launcher_spawnv (launcher, argv, error);
  return starter != NULL
         && g_subprocess_communicate_utf8 (starter, NULL, NULL, &complaint, NULL, error)
         && (g_subprocess_get_successful (starter)
             || tdad_fail_cannot_run (error, "%s", g_strstrip (complaint)));
}

static GStrv
read_greeting (int socket, GError **error)
{
  TdadWireMessage greeting = { 0 };
  GStrv environment = NULL;

  if (tdad_wire_receive (socket, &greeting) && greeting.n_fds == 1) {
    g_autofree const char **words = tdad_wire_unpack (greeting.fds[0]);

    environment = g_strdupv ((GStrv)words);
    server_pid = greeting.value;
    close (greeting.fds[0]);
  }
  if (environment == NULL)
    tdad_fail_cannot_run (error, "%s", g_strerror (errno));
  return environment;
}

GStrv
tdad_host_connect (const char *const *argv, GError **error)
{
  int ends[2];

  if (socketpair (AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
    tdad_fail_cannot_run (error, "%s", g_strerror (errno));
    return NULL;
  }

  GStrv environment = start_server (argv, ends[1], error) ? read_greeting (ends[0], error) : NULL;
  if (environment != NULL)
    server = ends[0];
  else
    close (ends[0]);
  return environment;
}

void
tdad_host_take_environment (GStrv environment)
{
  for (TdadTokenKind kind = 0; kind < TDAD_N_TOKENS; kind++)
    environment = g_environ_unsetenv (environment, tdad_token_get_variable (kind));
  g_strfreev (host_environment);
  host_environment = environment;
}

GStrv
tdad_host_dup_environment (void)
{
  return host_environment != NULL ? g_strdupv (host_environment) : g_get_environ ();
}

const char *
tdad_host_getenv (const char *name)
{
  return host_environment != NULL ? g_environ_getenv (host_environment, name) : g_getenv (name);
}

pid_t
tdad_host_get_pid (void)
{
  return server != NOT_CONNECTED ? server_pid : getpid ();
}

/* Returns an errno value. With @replies, that is set to the socket for further ones. */
static int
ask (TdadWireMessage *request, const char *const *words, TdadWireMessage *reply, int *replies)
{
  int ends[2];

  if (socketpair (AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
    return errno;

  int file = tdad_wire_pack (words);
  request->fds[TDAD_WIRE_REPLIES] = ends[1];
  request->fds[TDAD_WIRE_WORDS] = file;
  request->n_fds += TDAD_WIRE_STREAMS;

  int code = file >= 0 && tdad_wire_send (server, request) ? 0 : errno;
  close (ends[1]);
  if (file >= 0)
    close (file);
  if (code == 0 && !tdad_wire_receive (ends[0], reply))
    code = errno;
  if (code == 0 && replies != NULL)
    *replies = ends[0];
  else
    close (ends[0]);
  return code;
}

int
tdad_host_find_program (const char *const *candidates)
{
  TdadWireMessage reply = { .value = -1 };

  if (server == NOT_CONNECTED)
    return tdad_local_find_program (candidates);
  ask (&(TdadWireMessage){ .value = TDAD_REQUEST_FIND_PROGRAM }, candidates, &reply, NULL);
  return reply.value;
}

/* One that was opened in a sandbox would have no name on the host. */
int
tdad_host_open_pty (int ends[2])
{
  TdadWireMessage reply = { 0 };

  if (server == NOT_CONNECTED)
    return tdad_local_open_pty (ends);

  int code = ask (&(TdadWireMessage){ .value = TDAD_REQUEST_OPEN_PTY }, (const char *[]){ NULL },
                  &reply, NULL);
  memcpy (ends, reply.fds, reply.n_fds * sizeof (int));
  if (code != 0 || reply.value != 0)
    return code != 0 ? code : reply.value;
  return reply.n_fds == 2 ? 0 : EMFILE;
}

static GStrv
dup_words (const TdadSpawn *spawn)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_autofree char *n_arguments = g_strdup_printf ("%u", g_strv_length ((GStrv)spawn->argv));

  g_strv_builder_add_many (words, spawn->program, spawn->folder, n_arguments, NULL);
  g_strv_builder_addv (words, (const char **)spawn->argv);
  g_strv_builder_addv (words, (const char **)spawn->environment);
  return g_strv_builder_end (words);
}

/* A child is its process id, or when connected the socket on which its exit code will come. */
int
tdad_host_spawn (const TdadSpawn *spawn, TdadChild *child)
{
  if (server == NOT_CONNECTED)
    return tdad_local_spawn (spawn, child);

  g_auto (GStrv) words = dup_words (spawn);
  TdadWireMessage request = { .value = TDAD_REQUEST_SPAWN, .n_fds = spawn->n_streams };
  TdadWireMessage reply = { 0 };

  memcpy (request.fds + TDAD_WIRE_STREAMS, spawn->streams, spawn->n_streams * sizeof (int));
  int code = ask (&request, (const char *const *)words, &reply, child);
  if (code == 0 && reply.value != 0)
    close (*child);
  return code != 0 ? code : reply.value;
}

int
tdad_host_wait (TdadChild child)
{
  TdadWireMessage reply = { 0 };

  if (server == NOT_CONNECTED)
    return tdad_local_wait (child);

  int exit_code = tdad_wire_receive (child, &reply) ? reply.value : -errno;
  close (child);
  return exit_code;
}

static gpointer
reap (gpointer child)
{
  tdad_host_wait (GPOINTER_TO_INT (child));
  return NULL;
}

void
tdad_host_abandon (TdadChild child)
{
  g_thread_unref (g_thread_new ("reaper", reap, GINT_TO_POINTER (child)));
}
