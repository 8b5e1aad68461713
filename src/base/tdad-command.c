#include "base/tdad-command.h"

#include "base/tdad-search-path.h"
#include "base/tdad-text.h"
#include <unistd.h>

/* Away from our terminal, Ctrl+C reaches only us, and nothing can stop to ask for a password. */
static void
leave_terminal (gpointer data)
{
  setsid ();
}

GSubprocessLauncher *
tdad_launcher_new (GSubprocessFlags flags, const char *folder, const char *const *variables)
{
  GSubprocessLauncher *launcher
      = g_subprocess_launcher_new (flags | G_SUBPROCESS_FLAGS_SEARCH_PATH_FROM_ENVP);
  g_autofree char *path = tdad_search_path_dup ();

  g_subprocess_launcher_setenv (launcher, "PATH", path, TRUE);
  g_subprocess_launcher_set_cwd (launcher, folder);
  g_subprocess_launcher_setenv (launcher, "PWD", folder, TRUE);
  g_subprocess_launcher_set_child_setup (launcher, leave_terminal, NULL, NULL);
  for (guint i = 0; variables != NULL && variables[i] != NULL; i++) {
    g_auto (GStrv) parts = g_strsplit (variables[i], "=", 2);
    g_subprocess_launcher_setenv (launcher, parts[0], parts[1], TRUE);
  }
  return launcher;
}

static GBytes *
terminate (GBytes *bytes)
{
  GString *text = g_string_new_len (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  return g_string_free_to_bytes (text);
}

TdadCommand *
tdad_command_run (const char *folder, const char *const *argv, GBytes *input, GError **error)
{
  GSubprocessFlags flags = G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE
                           | (input != NULL ? G_SUBPROCESS_FLAGS_STDIN_PIPE : 0);
  g_autoptr (GSubprocessLauncher) launcher = tdad_launcher_new (flags, folder, NULL);
  g_autoptr (GSubprocess) child = g_subprocess_launcher_spawnv (launcher, argv, error);
  g_autoptr (GBytes) out = NULL;
  g_autoptr (GBytes) err = NULL;

  if (child == NULL || !g_subprocess_communicate (child, input, NULL, &out, &err, error))
    return NULL;

  TdadCommand *self = g_new0 (TdadCommand, 1);
  self->exit_code = g_subprocess_get_if_exited (child) ? g_subprocess_get_exit_status (child)
                                                       : 128 + g_subprocess_get_term_sig (child);
  self->output = terminate (out);
  self->complaint
      = g_strstrip (tdad_text_from_output (g_bytes_get_data (err, NULL), g_bytes_get_size (err)));
  return self;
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
