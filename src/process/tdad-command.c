#include "process/tdad-command.h"

#include "base/tdad-error.h"
#include "base/tdad-log.h"
#include "base/tdad-text.h"
#include "process/tdad-child-environment.h"
#include "process/tdad-host.h"
#include "process/tdad-search-path.h"
#include <errno.h>
#include <glib/gi18n.h>
#include <sys/mman.h>
#include <unistd.h>

#define N_STREAMS 3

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
run (TdadCommand *self, const char *folder, const char *const *argv, const char *const *variables,
     GBytes *input, const int *streams)
{
  g_autofree char *program = tdad_search_path_find (argv[0]);
  gsize size = 0;
  const char *data = input != NULL ? g_bytes_get_data (input, &size) : NULL;
  TdadChild child = { 0 };

  if (program == NULL)
    return ENOENT;
  if (size > 0 && pwrite (streams[STDIN_FILENO], data, size, 0) != (gssize)size)
    return ENOMEM;

  g_autofree char *path = tdad_search_path_dup ();
  g_auto (GStrv) environment = tdad_child_environment_new (path, folder, variables);
  int code = tdad_host_spawn (&(TdadSpawn){ .program = program,
                                            .folder = folder,
                                            .argv = argv,
                                            .environment = (const char *const *)environment,
                                            .streams = streams,
                                            .n_streams = N_STREAMS },
                              &child);
  if (code != 0)
    return code;
  self->exit_code = tdad_child_wait (child);
  if (self->exit_code < 0)
    return -self->exit_code;

  g_autoptr (GBytes) complaint = read_stream (streams[STDERR_FILENO]);
  self->output = read_stream (streams[STDOUT_FILENO]);
  self->complaint = g_strstrip (
      tdad_text_from_output (g_bytes_get_data (complaint, NULL), g_bytes_get_size (complaint)));
  return 0;
}

TdadCommand *
tdad_command_run (const char *folder, const char *const *argv, GBytes *input, GError **error)
{
  return tdad_command_run_with (folder, argv, NULL, input, error);
}

TdadCommand *
tdad_command_run_with (const char *folder, const char *const *argv, const char *const *variables,
                       GBytes *input, GError **error)
{
  g_autoptr (TdadCommand) self = g_new0 (TdadCommand, 1);
  int streams[N_STREAMS];
  int code = 0;

  tdad_log_command (G_LOG_DOMAIN, folder, argv);
  /* Files and not pipes, so that it can finish even if we are killed. */
  for (int i = 0; i < N_STREAMS; i++)
    if ((streams[i] = memfd_create ("tdad-command", MFD_CLOEXEC)) < 0)
      code = errno;
  if (code == 0)
    code = run (self, folder, argv, variables, input, streams);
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
