#include "process/tdad-launch.h"

#include "base/tdad-error.h"
#include "base/tdad-log.h"
#include "process/tdad-child-environment.h"
#include "process/tdad-program.h"
#include "process/tdad-supervisor.h"
#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

static void
close_if_open (int fd)
{
  if (fd >= 0)
    close (fd);
}

/* Sets the descriptors that the supervisor gets, apart from stdin. Returns an errno value. */
static int
open_channels (TdadLaunched *self, int server, gboolean on_pty, int *streams)
{
  int stream[2] = { -1, -1 };
  int lifeline[2] = { -1, -1 };
  int code = 0;

  if (on_pty)
    code = server == TDAD_ON_HOST ? tdad_host_open_pty (stream)
                                  : tdad_remote_open_pty (server, stream);
  else if (pipe2 (stream, O_CLOEXEC) != 0)
    code = errno;
  if (code == 0
      && (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, lifeline) != 0
          || !g_unix_set_fd_nonblocking (stream[0], TRUE, NULL)))
    code = errno;
  self->stream = stream[0];
  self->lifeline = lifeline[0];
  streams[STDOUT_FILENO] = streams[STDERR_FILENO] = stream[1];
  streams[TDAD_SUPERVISOR_LIFELINE] = lifeline[1];
  if (code == 0 && on_pty)
    ioctl (self->stream, TIOCSWINSZ,
           &(struct winsize){ .ws_row = TDAD_PTY_ROWS, .ws_col = TDAD_PTY_COLUMNS });
  return code;
}

/* Returns an errno value. */
static int
split_errors (TdadLaunched *self, int *streams)
{
  int ends[2] = { -1, -1 };

  if (pipe2 (ends, O_CLOEXEC) != 0)
    return errno;
  self->errors = ends[0];
  streams[STDERR_FILENO] = ends[1];
  return g_unix_set_fd_nonblocking (ends[0], TRUE, NULL) ? 0 : errno;
}

static int
open_input (const TdadLaunch *launch, int output)
{
  if (launch->input_file == NULL && (launch->flags & TDAD_PROCESS_PTY) != 0)
    return fcntl (output, F_DUPFD_CLOEXEC, 0);
  return open (launch->input_file != NULL ? launch->input_file : "/dev/null", O_RDONLY | O_CLOEXEC);
}

static GStrv
dup_supervised_argv (const char *supervisor, const TdadLaunch *launch)
{
  g_autoptr (GStrvBuilder) argv = g_strv_builder_new ();
  const char flags[] = {
    launch->flags & TDAD_PROCESS_PTY ? TDAD_SUPERVISOR_PTY : '-',
    launch->flags & TDAD_PROCESS_LINGER ? TDAD_SUPERVISOR_LINGER : '-',
    '\0',
  };

  g_strv_builder_add_many (argv, supervisor, flags, NULL);
  g_strv_builder_addv (argv, (const char **)launch->argv);
  return g_strv_builder_end (argv);
}

/* Returns an errno value. */
static int
start_supervisor (TdadLaunched *self, const char *supervisor, const TdadLaunch *launch,
                  const char *path, int server)
{
  gboolean on_pty = (launch->flags & TDAD_PROCESS_PTY) != 0;
  g_auto (GStrv) argv = dup_supervised_argv (supervisor, launch);
  g_auto (GStrv) environment = tdad_child_environment_new (path, launch->folder, launch->variables);
  int streams[] = { -1, -1, -1, -1 };
  int code = open_channels (self, server, on_pty, streams);

  self->errors = -1;
  if (code == 0 && (launch->flags & TDAD_PROCESS_SPLIT) != 0)
    code = split_errors (self, streams);
  if (on_pty)
    environment = g_environ_setenv (environment, "TERM", "xterm-256color", TRUE);
  if (code == 0 && (streams[STDIN_FILENO] = open_input (launch, streams[STDOUT_FILENO])) < 0)
    code = errno;

  TdadSpawn spawn = { .program = supervisor,
                      .folder = launch->folder,
                      .argv = (const char *const *)argv,
                      .environment = (const char *const *)environment,
                      .streams = streams,
                      .n_streams = G_N_ELEMENTS (streams) };
  if (code == 0)
    code = server == TDAD_ON_HOST ? tdad_host_spawn (&spawn, &self->supervisor)
                                  : tdad_remote_spawn (server, &spawn, &self->supervisor);
  close_if_open (streams[STDIN_FILENO]);
  close_if_open (streams[STDOUT_FILENO]);
  if (self->errors >= 0)
    close (streams[STDERR_FILENO]);
  close_if_open (streams[TDAD_SUPERVISOR_LIFELINE]);
  return code;
}

gboolean
tdad_launch_start (const TdadLaunch *launch, const char *path, int server, TdadLaunched *launched,
                   GError **error)
{
  g_autofree char *supervisor = tdad_program_find_own_for_host (TDAD_SUPERVISOR, error);

  if (supervisor == NULL)
    return FALSE;
  tdad_log_command (G_LOG_DOMAIN, launch->folder, launch->argv);

  int code = start_supervisor (launched, supervisor, launch, path, server);
  if (code == 0)
    return TRUE;
  close_if_open (launched->stream);
  close_if_open (launched->errors);
  close_if_open (launched->lifeline);
  return tdad_fail_cannot_run (error, _("cannot start %s in %s: %s"), launch->argv[0],
                               launch->folder, g_strerror (code));
}
