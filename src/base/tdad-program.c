#include "base/tdad-program.h"

#include "base/tdad-error.h"
#include "base/tdad-search-path.h"
#include "base/tdad-tokens.h"
#include "tdad-build-info.h"
#include <errno.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <unistd.h>

static char *
dup_own_folder (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);

  return g_path_get_dirname (program != NULL ? program : ".");
}

void
tdad_program_init (void)
{
  g_autofree char *folder = dup_own_folder ();
  g_autofree char *locales = g_build_filename (folder, TDAD_LOCALE_FROM_BIN, NULL);

  tdad_tokens_withdraw ();
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, locales);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

char *
tdad_program_find_own (const char *name, GError **error)
{
  static const char *const places[] = { ".", TDAD_LIBEXEC_FROM_BIN };
  g_autofree char *folder = dup_own_folder ();

  for (guint i = 0; i < G_N_ELEMENTS (places); i++) {
    g_autofree char *relative = g_build_filename (places[i], name, NULL);
    g_autofree char *program = g_canonicalize_filename (relative, folder);
    if (g_file_test (program, G_FILE_TEST_IS_EXECUTABLE))
      return g_steal_pointer (&program);
  }
  tdad_fail_cannot_run (error, _("%s is missing from the installation in %s"), name, folder);
  return NULL;
}

void
tdad_program_become (const char *const *argv, GError **error)
{
  g_autofree char *program = tdad_program_find_own (argv[0], error);
  g_auto (GStrv) environment = tdad_tokens_restore (g_get_environ ());

  if (program != NULL) {
    execve (program, (char **)argv, environment);
    tdad_fail_cannot_run (error, "%s: %s", program, g_strerror (errno));
  }
}

char *
tdad_program_find (const char *name)
{
  if (strchr (name, '/') != NULL)
    return g_find_program_in_path (name);

  g_autofree char *path = tdad_search_path_dup ();
  g_auto (GStrv) folders = g_strsplit (path, ":", -1);
  char *program = NULL;
  for (guint i = 0; folders[i] != NULL && program == NULL; i++) {
    g_autofree char *candidate = g_build_filename (*folders[i] ? folders[i] : ".", name, NULL);
    program = g_find_program_in_path (candidate);
  }
  return program;
}
