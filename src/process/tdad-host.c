#include "process/tdad-host.h"

#include "base/tdad-error.h"
#include "base/tdad-tokens.h"
#include "process/tdad-supervisor.h"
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
  GStrv environment = tdad_remote_read_greeting (socket, &server_pid);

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

int
tdad_host_find_program (const char *const *candidates)
{
  return server == NOT_CONNECTED ? tdad_local_find_program (candidates)
                                 : tdad_remote_find_program (server, candidates);
}

/* A pty that was opened inside the Flatpak would have no name on the host. */
int
tdad_host_open_pty (int ends[2])
{
  return server == NOT_CONNECTED ? tdad_local_open_pty (ends) : tdad_remote_open_pty (server, ends);
}

int
tdad_host_spawn (const TdadSpawn *spawn, TdadChild *child)
{
  child->is_remote = FALSE;
  return server == NOT_CONNECTED ? tdad_local_spawn (spawn, &child->id)
                                 : tdad_remote_spawn (server, spawn, child);
}
