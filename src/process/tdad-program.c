#include "process/tdad-program.h"

#include "base/tdad-error.h"
#include "base/tdad-log.h"
#include "base/tdad-tokens.h"
#include "process/tdad-flatpak.h"
#include "tdad-build-info.h"
#include "tdad-core-resources.h"
#include <errno.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <unistd.h>

#define EXIT_CANNOT_RUN 3

static char *
dup_own_folder (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  const char *mounted = tdad_flatpak_get_mounted_folder ();

  return mounted != NULL ? g_strdup (mounted)
                         : g_path_get_dirname (program != NULL ? program : ".");
}

/* Before it is installed, a program has its translations in the build folder. */
static char *
dup_locale_folder (void)
{
  g_autofree char *folder = dup_own_folder ();
  g_autofree char *installed = g_build_filename (folder, TDAD_LOCALE_FROM_BIN, NULL);

  return g_file_test (installed, G_FILE_TEST_IS_DIR) ? g_steal_pointer (&installed)
                                                     : g_build_filename (folder, "../po", NULL);
}

void
tdad_program_init (void)
{
  g_autofree char *locales = dup_locale_folder ();
  g_autoptr (GError) error = NULL;

  /* exit() unregisters the built-in files once, while threads may still be reading them. */
  g_resources_register (tdad_core_get_resource ());
  tdad_log_init ();
  tdad_tokens_withdraw ();
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, locales);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  if (!tdad_flatpak_init (&error)) {
    g_printerr ("tdad: %s\n", error->message);
    exit (EXIT_CANNOT_RUN);
  }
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
tdad_program_find_own_for_host (const char *name, GError **error)
{
  const char *folder = tdad_flatpak_get_host_folder ();

  return folder != NULL ? g_build_filename (folder, name, NULL)
                        : tdad_program_find_own (name, error);
}

void
tdad_program_add_mounts (TdadMounts *mounts)
{
  if (tdad_flatpak_get_host_folder () != NULL) {
    tdad_flatpak_add_mounts (mounts);
    return;
  }

  g_autofree char *own = dup_own_folder ();
  g_autofree char *locales = dup_locale_folder ();
  g_autofree char *helpers = g_canonicalize_filename (TDAD_LIBEXEC_FROM_BIN, own);

  tdad_mounts_add (mounts, TDAD_MOUNT_READ, own);
  tdad_mounts_add (mounts, TDAD_MOUNT_READ, helpers);
  tdad_mounts_add (mounts, TDAD_MOUNT_READ, locales);
}
