#include "sandbox/tdad-sandbox-support.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "process/tdad-flatpak.h"
#include "process/tdad-program.h"
#include "process/tdad-sandbox.h"
#include "process/tdad-search-path.h"
#include "process/tdad-uplink.h"
#include "sandbox/tdad-toolchains.h"
#include <glib/gi18n.h>

static const char *
get_install_command (const char *os_release)
{
  static const char *const commands[][2] = {
    { "debian|ubuntu", "sudo apt install bubblewrap passt" },
    { "fedora|rhel", "sudo dnf install bubblewrap passt" },
    { "arch", "sudo pacman -S bubblewrap passt" },
    { "suse", "sudo zypper install bubblewrap passt" },
    { "alpine", "sudo apk add bubblewrap passt" },
  };

  for (guint i = 0; os_release != NULL && i < G_N_ELEMENTS (commands); i++) {
    g_autofree char *pattern = g_strdup_printf ("^ID(_LIKE)?=.*\\b(%s)\\b", commands[i][0]);

    if (g_regex_match_simple (pattern, os_release, G_REGEX_MULTILINE | G_REGEX_RAW, 0))
      return commands[i][1];
  }
  return NULL;
}

char *
tdad_sandbox_describe_remedy (const TdadSystemFacts *facts)
{
  const char *install = get_install_command (facts->os_release);

  if (!facts->is_installed)
    return install != NULL
               ? g_strdup_printf (_("Install bubblewrap and passt with `%s`."), install)
               : g_strdup (_("Install your system's packages bubblewrap and passt."));
  if (facts->is_container)
    return g_strdup (
        _("The sandbox needs user namespaces, which containers forbid by default. With Docker, "
          "start the container with `--security-opt seccomp=unconfined --security-opt "
          "apparmor=unconfined --security-opt systempaths=unconfined`."));
  if (facts->has_apparmor_limit)
    return g_strdup_printf (
        _("The sandbox needs user namespaces, which AppArmor restricts on this system. To allow "
          "them for bubblewrap, run `%s` once."),
        "echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | sudo "
        "tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap");
  return g_strdup_printf (
      _("The sandbox needs user namespaces. If this system has switched them off, `%s` switches "
        "them on until the next restart."),
      g_file_test ("/proc/sys/kernel/unprivileged_userns_clone", G_FILE_TEST_EXISTS)
          ? "sudo sysctl kernel.unprivileged_userns_clone=1 user.max_user_namespaces=10000"
          : "sudo sysctl user.max_user_namespaces=10000");
}

static char *
read_system_file (const char *path)
{
  char *text = NULL;

  g_file_get_contents (path, &text, NULL, NULL);
  return text;
}

static void
fail_with_remedy (const GError *cause, GError **error)
{
  g_autofree char *program = tdad_search_path_find (TDAD_SANDBOX_PROGRAM);
  g_autofree char *os_release = read_system_file (
      tdad_flatpak_get_host_folder () != NULL ? "/run/host/os-release" : "/etc/os-release");
  g_autofree char *limit
      = read_system_file ("/proc/sys/kernel/apparmor_restrict_unprivileged_userns");
  g_autofree char *remedy = tdad_sandbox_describe_remedy (
      &(TdadSystemFacts){ .is_installed = program != NULL,
                          .is_container = tdad_file_exists ("/", ".dockerenv")
                                          || tdad_file_exists ("/run", ".containerenv"),
                          .has_apparmor_limit = limit != NULL && limit[0] == '1',
                          .os_release = os_release });

  g_set_error (error, TDAD_ERROR, TDAD_ERROR_NO_SANDBOX, _("the sandbox cannot start (%s). %s"),
               cause->message, remedy);
}

static gboolean
try_out (gboolean layers, gboolean has_loopback, GError **error)
{
  g_autoptr (TdadMounts) mounts = tdad_mounts_new ();
  g_autoptr (GHashTable) no_ports = g_hash_table_new (NULL, NULL);

  tdad_toolchains_add_system (mounts);
  tdad_program_add_mounts (mounts);
  if (layers)
    tdad_mounts_set (mounts, TDAD_MOUNT_THROWAWAY, "/usr/share", NULL);

  g_autoptr (TdadSandbox) sandbox = tdad_sandbox_start (
      &(TdadSandboxPlan){ mounts, "/", .ports = has_loopback ? no_ports : NULL }, error);
  return sandbox != NULL;
}

TdadSandboxSupport *
tdad_sandbox_support_probe (GError **error)
{
  g_autoptr (TdadSandboxSupport) self = g_new0 (TdadSandboxSupport, 1);
  g_autofree char *pasta = tdad_search_path_find (TDAD_UPLINK_PROGRAM);
  g_autoptr (GError) cause = NULL;

  if (pasta != NULL && try_out (TRUE, TRUE, NULL)) {
    self->can_layer = self->has_loopback = TRUE;
    return g_steal_pointer (&self);
  }
  self->can_layer = try_out (TRUE, FALSE, NULL);
  if (!self->can_layer && !try_out (FALSE, FALSE, &cause)) {
    fail_with_remedy (cause, error);
    return NULL;
  }
  self->has_loopback = pasta != NULL && try_out (FALSE, TRUE, &cause);
  if (!self->has_loopback)
    self->loopback_fault = g_strdup (pasta != NULL ? cause->message : _("passt is not installed"));
  return g_steal_pointer (&self);
}

void
tdad_sandbox_support_free (TdadSandboxSupport *self)
{
  g_free (self->loopback_fault);
  g_free (self);
}
