#include "base/tdad-command.h"

#include "base/tdad-error.h"
#include "base/tdad-leftovers.h"
#include "base/tdad-program.h"
#include "base/tdad-search-path.h"
#include "base/tdad-text.h"
#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define N_STREAMS 3

GStrv
tdad_command_dup_environment (const char *folder, const char *const *variables)
{
  g_autofree char *path = tdad_search_path_dup ();
  GStrv environment = g_environ_setenv (g_get_environ (), "PATH", path, TRUE);

  environment = g_environ_setenv (environment, "PWD", folder, TRUE);
  environment = g_environ_setenv (environment, tdad_leftovers_get_mark (), "1", TRUE);
  for (guint i = 0; variables != NULL && variables[i] != NULL; i++) {
    g_auto (GStrv) parts = g_strsplit (variables[i], "=", 2);
    environment = g_environ_setenv (environment, parts[0], parts[1], TRUE);
  }
  return environment;
}

/* Not a GSubprocess, which forks: a feature takes hundreds of git commands, and copying the
 * window's memory map costs more than one of them does. Returns an errno value. */
static int
spawn (const char *program, const char *folder, const char *const *argv, const int *streams,
       pid_t *pid)
{
  g_auto (GStrv) environment = tdad_command_dup_environment (folder, NULL);
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  sigset_t every_signal;

  posix_spawn_file_actions_init (&actions);
  posix_spawn_file_actions_addchdir_np (&actions, folder);
  for (int i = 0; i < N_STREAMS; i++)
    posix_spawn_file_actions_adddup2 (&actions, streams[i], i);
  posix_spawn_file_actions_addclosefrom_np (&actions, N_STREAMS);
  sigfillset (&every_signal);
  posix_spawnattr_init (&attributes);
  posix_spawnattr_setsigdefault (&attributes, &every_signal);
  /* Away from our terminal, Ctrl+C reaches only us, and nothing can stop to ask for a password. */
  posix_spawnattr_setflags (&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

  int code = posix_spawn (pid, program, &actions, &attributes, (char **)argv, environment);
  posix_spawnattr_destroy (&attributes);
  posix_spawn_file_actions_destroy (&actions);
  return code;
}

static GBytes *
read_stream (int stream)
{
  gsize size = MAX (lseek (stream, 0, SEEK_END), 0);
  char *text = g_malloc0 (size + 1);
  gssize length = pread (stream, text, size, 0);

  return g_bytes_new_take (text, MAX (length, 0));
}

/* Returns an errno value. */
static int
run (TdadCommand *self, const char *folder, const char *const *argv, GBytes *input,
     const int *streams)
{
  g_autofree char *program = tdad_program_find (argv[0]);
  gsize size = 0;
  const char *data = input != NULL ? g_bytes_get_data (input, &size) : NULL;
  pid_t pid = 0;
  int status = 0;

  if (program == NULL)
    return ENOENT;
  if (size > 0 && pwrite (streams[STDIN_FILENO], data, size, 0) != (gssize)size)
    return ENOMEM;

  int code = spawn (program, folder, argv, streams, &pid);
  if (code != 0)
    return code;
  if (TEMP_FAILURE_RETRY (waitpid (pid, &status, 0)) < 0)
    return errno;

  g_autoptr (GBytes) complaint = read_stream (streams[STDERR_FILENO]);
  self->exit_code = WIFEXITED (status) ? WEXITSTATUS (status) : 128 + WTERMSIG (status);
  self->output = read_stream (streams[STDOUT_FILENO]);
  self->complaint = g_strstrip (
      tdad_text_from_output (g_bytes_get_data (complaint, NULL), g_bytes_get_size (complaint)));
  return 0;
}

TdadCommand *
tdad_command_run (const char *folder, const char *const *argv, GBytes *input, GError **error)
{
  g_autoptr (TdadCommand) self = g_new0 (TdadCommand, 1);
  int streams[N_STREAMS];
  int code = 0;

  /* Files and not pipes, so that it can finish even if we are killed. */
  for (int i = 0; i < N_STREAMS; i++)
    if ((streams[i] = memfd_create ("tdad-command", MFD_CLOEXEC)) < 0)
      code = errno;
  if (code == 0)
    code = run (self, folder, argv, input, streams);
  for (int i = 0; i < N_STREAMS; i++)
    if (streams[i] >= 0)
      close (streams[i]);
  if (code == 0)
    return g_steal_pointer (&self);
  tdad_fail_cannot_run (error, _("cannot start %s in %s: %s"), argv[0], folder, g_strerror (code));
  return NULL;
}

char *
tdad_command_dup_text (const TdadCommand *self)
{
  return g_strstrip (g_strdup (g_bytes_get_data (self->output, NULL)));
}

void
tdad_command_free (TdadCommand *self)
{
  g_bytes_unref (self->output);
  g_free (self->complaint);
  g_free (self);
}
