#include "process/tdad-flatpak.h"

#include "base/tdad-path.h"
#include "process/tdad-host.h"
#include "process/tdad-supervisor.h"
#include "tdad-build-info.h"
#include <glib/gi18n.h>
#include <signal.h>

#define INFO_FILE "/.flatpak-info"

/* Set by the `tdad` script on the host, to its whole environment in base64. */
#define CALLER_VARIABLE "TDAD_CALLER_ENVIRONMENT"

/* What Flatpak sets, beside the variables that the runtime asks for. */
#define SANDBOX_VARIABLES                                                                          \
  "^(PATH|SHELL|PS1|container|DISPLAY|XAUTHORITY|SSH_AUTH_SOCK"                                    \
  "|(AT_SPI|DBUS|DCONF|FLATPAK|GST|HOST_XDG|LD|PULSE|WAYLAND|XDG)_.*)$"

/* Where Auto-Pilot's sandbox has our files. The `tdad` script on the host knows these too. */
#define MOUNTED_APP "/run/tdad-flatpak/app"
#define MOUNTED_RUNTIME "/run/tdad-flatpak/runtime"

static char *host_folder;
static char *app_files; /* on the host, like the runtime's */
static char *runtime_files;
static gboolean has_lost_path;

static void
find_files (GKeyFile *info)
{
  app_files = g_key_file_get_string (info, "Instance", "app-path", NULL);
  runtime_files = g_key_file_get_string (info, "Instance", "runtime-path", NULL);
  /* Beside the folder of each version, `active` is a link to the present one. */
  host_folder = g_canonicalize_filename ("../../active/files/" TDAD_FLATPAK_HOST_FOLDER, app_files);
}

/* NULL unless the runtime's loader has started us, in Auto-Pilot's sandbox. */
static char *
find_loader (void)
{
  g_autofree char *running = g_file_read_link ("/proc/self/exe", NULL);

  return running != NULL && tdad_path_is_within (running, MOUNTED_RUNTIME)
             ? g_steal_pointer (&running)
             : NULL;
}

const char *
tdad_flatpak_get_mounted_folder (void)
{
  g_autofree char *loader = find_loader ();

  return loader != NULL ? MOUNTED_APP "/bin" : NULL;
}

/* The runtime's libraries would look for their plug-ins in /usr, which here is the host's. Children
 * keep the caller's variables. */
static void
run_from_mounts (const char *loader)
{
  g_autofree char *libraries = g_path_get_dirname (loader);
  g_autofree char *converters = g_build_filename (libraries, "gconv", NULL);

  app_files = g_strdup (MOUNTED_APP);
  runtime_files = g_strdup (MOUNTED_RUNTIME);
  host_folder = g_strdup (MOUNTED_APP "/" TDAD_FLATPAK_HOST_FOLDER);
  tdad_host_take_environment (g_get_environ ());
  g_setenv ("GCONV_PATH", converters, TRUE);
  /* GIO's own are for the desktop's services, none of which is in reach. */
  g_setenv ("GIO_MODULE_DIR", MOUNTED_APP "/lib/gio/modules", TRUE);
  g_unsetenv ("GIO_EXTRA_MODULES");
}

static GStrv
decode_environment (const char *encoded)
{
  g_autoptr (GStrvBuilder) environment = g_strv_builder_new ();
  g_autofree char *all = g_strdup (encoded);
  gsize size = 0;

  g_base64_decode_inplace (all, &size);
  for (gsize at = 0; at < size; at += strlen (all + at) + 1)
    g_strv_builder_add (environment, all + at);
  return g_strv_builder_end (environment);
}

/* Adds what the caller of `flatpak run` had set, as far as it has reached us unchanged. */
static GStrv
add_inherited (GStrv environment, GKeyFile *info)
{
  g_autoptr (GRegex) of_sandbox = g_regex_new (SANDBOX_VARIABLES, G_REGEX_RAW, 0, NULL);
  g_auto (GStrv) names = g_listenv ();

  for (guint i = 0; names[i] != NULL; i++)
    if (!g_regex_match (of_sandbox, names[i], 0, NULL)
        && !g_key_file_has_key (info, "Environment", names[i], NULL))
      environment = g_environ_setenv (environment, names[i], g_getenv (names[i]), TRUE);
  return environment;
}

static GStrv
connect_to_host (GError **error)
{
  const char *forward = "--forward-fd=" G_STRINGIFY (TDAD_SUPERVISOR_LIFELINE);
  g_autofree char *supervisor = g_build_filename (host_folder, TDAD_SUPERVISOR, NULL);
  GStrv environment
      = tdad_host_connect ((const char *[]){ "flatpak-spawn", "--host", "--directory=/", forward,
                                             supervisor, TDAD_SUPERVISOR_SERVE, NULL },
                           error);

  g_prefix_error (error, "%s: ",
                  _("git, tests and agents run outside the Flatpak, which takes a session bus and "
                    "the permission --talk-name=org.freedesktop.Flatpak"));
  return environment;
}

gboolean
tdad_flatpak_init (GError **error)
{
  g_autoptr (GKeyFile) info = g_key_file_new ();
  g_autofree char *loader = find_loader ();

  if (loader != NULL)
    run_from_mounts (loader);
  if (!g_key_file_load_from_file (info, INFO_FILE, G_KEY_FILE_NONE, NULL))
    return TRUE;

  /* A TDAD that is being built, or that runs in the sandbox of an IDE, keeps its children there. */
  g_autofree char *name = g_key_file_get_string (info, "Application", "name", NULL);
  if (g_strcmp0 (name, TDAD_APP_ID) != 0
      || g_key_file_get_boolean (info, "Instance", "build", NULL))
    return TRUE;

  find_files (info);

  g_auto (GStrv) session = connect_to_host (error);
  const char *caller = g_getenv (CALLER_VARIABLE);
  if (session == NULL)
    return FALSE;
  has_lost_path = caller == NULL || strlen (caller) < 4;
  tdad_host_take_environment (has_lost_path ? add_inherited (g_steal_pointer (&session), info)
                                            : decode_environment (caller));
  /* The script's shell starts us with this ignored, as it does all background jobs. */
  signal (SIGINT, SIG_DFL);
  return TRUE;
}

const char *
tdad_flatpak_get_host_folder (void)
{
  return host_folder;
}

void
tdad_flatpak_add_mounts (TdadMounts *mounts)
{
  tdad_mounts_set (mounts, TDAD_MOUNT_READ, host_folder, NULL);
  tdad_mounts_set (mounts, TDAD_MOUNT_READ, MOUNTED_APP, app_files);
  tdad_mounts_set (mounts, TDAD_MOUNT_READ, MOUNTED_RUNTIME, runtime_files);
}

gboolean
tdad_flatpak_has_lost_path (void)
{
  return has_lost_path;
}
