#include "service/tdad-socket.h"

#include "base/tdad-error.h"
#include "process/tdad-host.h"
#include "process/tdad-program.h"
#include "process/tdad-run-lock.h"
#include "process/tdad-supervisor.h"
#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* Returns the socket, or minus an errno value. An address holds only 107 bytes, and a home folder's
 * path may be longer, so the address names the folder by a descriptor. */
static int
open_socket (const char *path, gboolean is_listener)
{
  g_autofree char *folder_path = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  struct sockaddr_un address = { .sun_family = AF_UNIX };
  const struct sockaddr *generic = (const struct sockaddr *)&address;
  int folder = open (folder_path, O_PATH | O_DIRECTORY | O_CLOEXEC);
  int fd = folder >= 0 ? socket (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0) : -1;

  g_snprintf (address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", folder, name);

  gboolean is_open
      = fd >= 0
        && (is_listener ? bind (fd, generic, sizeof address) == 0 && listen (fd, SOMAXCONN) == 0
                        : connect (fd, generic, sizeof address) == 0);
  int result = is_open ? fd : -errno;
  if (folder >= 0)
    close (folder);
  if (!is_open && fd >= 0)
    close (fd);
  return result;
}

int
tdad_socket_listen (const char *path, GError **error)
{
  unlink (path);

  int fd = open_socket (path, TRUE);
  if (fd < 0)
    tdad_fail_cannot_run (error, "%s: %s", path, g_strerror (-fd));
  return MAX (fd, -1);
}

int
tdad_socket_connect (const char *root, GError **error)
{
  g_autofree char *path = tdad_run_lock_dup_path (root, TDAD_RUN_SOCKET);
  int fd = open_socket (path, FALSE);

  if (fd == -ENOENT || fd == -ECONNREFUSED || fd == -ENOTDIR)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_CONNECTED,
                         _("Auto-Pilot is not running on this project"));
  else if (fd < 0)
    tdad_fail_cannot_run (error, "%s: %s", path, g_strerror (-fd));
  return MAX (fd, -1);
}

/* The supervisor looks, because it runs on the host: the Flatpak sees none of the host's processes.
 * What an agent detaches stays our descendant, since the agent's supervisor adopts it. */
gboolean
tdad_socket_check_peer (int fd, GError **error)
{
  g_autofree char *supervisor = tdad_program_find_own_for_host (TDAD_SUPERVISOR, error);
  g_autofree char *own_pid = g_strdup_printf ("%d", tdad_host_get_pid ());
  g_auto (GStrv) environment = tdad_host_dup_environment ();
  TdadChild child = { 0 };

  if (supervisor == NULL)
    return FALSE;

  int code = tdad_host_spawn (
      &(TdadSpawn){ .program = supervisor,
                    .folder = "/",
                    .argv = (const char *[]){ supervisor, TDAD_SUPERVISOR_PEER, own_pid, NULL },
                    .environment = (const char *const *)environment,
                    .streams = (const int[]){ fd, STDOUT_FILENO, STDERR_FILENO },
                    .n_streams = 3 },
      &child);
  if (code != 0)
    return tdad_fail_cannot_run (error, "%s: %s", supervisor, g_strerror (code));

  int verdict = tdad_child_wait (child);
  if (verdict == TDAD_PEER_IS_DESCENDANT)
    return tdad_fail_invalid (error, "%s",
                              _("only the user may steer Auto-Pilot or answer its questions; an "
                                "agent can answer DISPUTE or STUCK"));
  return verdict == TDAD_PEER_IS_USER
         || tdad_fail_cannot_run (error, "%s",
                                  _("only the user who started this run may connect to it"));
}
