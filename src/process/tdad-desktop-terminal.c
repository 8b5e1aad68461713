#include "process/tdad-desktop-terminal.h"

#include "base/tdad-error.h"
#include "process/tdad-host.h"
#include "process/tdad-search-path.h"
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <unistd.h>

/* GIO has such a list too, but in the Flatpak it sees none of the host's programs. */
typedef struct {
  const char *name;
  const char *arguments[3]; /* that the folder follows, if it does not open where it was started */
} Terminal;

static const Terminal terminals[] = {
  { "xdg-terminal-exec", { NULL } },
  { "ptyxis", { "--new-window", "--working-directory" } },
  { "kgx", { "--working-directory" } },
  { "gnome-terminal", { "--working-directory" } },
  { "konsole", { "--workdir" } },
  { "xfce4-terminal", { NULL } },
  { "mate-terminal", { NULL } },
  { "x-terminal-emulator", { NULL } },
  { "ghostty", { NULL } },
  { "alacritty", { NULL } },
  { "kitty", { NULL } },
  { "foot", { NULL } },
  { "xterm", { NULL } },
};

/* Returns an errno value. */
static int
start (const char *program, const Terminal *terminal, const char *folder)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add (builder, program);
  g_strv_builder_addv (builder, (const char **)terminal->arguments);
  if (terminal->arguments[0] != NULL)
    g_strv_builder_add (builder, folder);

  g_auto (GStrv) argv = g_strv_builder_end (builder);
  g_auto (GStrv) environment = g_environ_setenv (tdad_host_dup_environment (), "PWD", folder, TRUE);
  TdadChild child = { 0 };
  int nothing = open ("/dev/null", O_RDWR | O_CLOEXEC);

  if (nothing < 0)
    return errno;

  int code = tdad_host_spawn (&(TdadSpawn){ .program = program,
                                            .folder = folder,
                                            .argv = (const char *const *)argv,
                                            .environment = (const char *const *)environment,
                                            .streams = (const int[]){ nothing, nothing, nothing },
                                            .n_streams = 3 },
                              &child);
  close (nothing);
  if (code == 0)
    tdad_child_abandon (child);
  return code;
}

gboolean
tdad_desktop_terminal_open (const char *folder, GError **error)
{
  const char *name = terminals[0].name;
  int code = ENOENT;

  for (guint i = 0; i < G_N_ELEMENTS (terminals); i++) {
    g_autofree char *program = tdad_search_path_find (terminals[i].name);

    if (program != NULL) {
      name = terminals[i].name;
      code = start (program, &terminals[i], folder);
      break;
    }
  }
  return code == 0
         || tdad_fail_cannot_run (error, _("cannot start %s in %s: %s"), name, folder,
                                  g_strerror (code));
}
