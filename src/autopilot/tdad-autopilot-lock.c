#include "autopilot/tdad-autopilot-lock.h"

#include "autopilot/tdad-remote.h"
#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "process/tdad-leftovers.h"
#include "project/tdad-own-files.h"
#include "store/tdad-store.h"
#include <gio/gio.h>
#include <glib/gi18n.h>

/* It outlasts only a run that was killed. */
#define OWNER_FILE TDAD_STATE_FOLDER "/autopilot.owner"

static gboolean
take_over (const char *root, TdadLock *lock, const char *socket, GError **error)
{
  g_autofree char *killed = tdad_file_read_text (root, OWNER_FILE, NULL);
  g_autofree char *old_socket = tdad_file_read_text (root, TDAD_AUTOPILOT_LOCK, NULL);

  if (!tdad_lock_write (lock, socket, error))
    return FALSE;
  if (old_socket != NULL)
    tdad_remote_remove_dead (old_socket);
  if (killed != NULL)
    tdad_leftovers_end (killed);
  return tdad_file_write_text (root, OWNER_FILE, tdad_leftovers_get_mark (), error);
}

void
tdad_autopilot_lock_release (const char *root, TdadLock *lock)
{
  if (lock == NULL)
    return;
  tdad_file_remove_tree (root, OWNER_FILE);
  tdad_lock_release (lock);
}

TdadLock *
tdad_autopilot_lock_take (const char *root, const char *socket, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (TdadLock) lock = NULL;

  if (!tdad_own_files_ignore_local (root, error))
    return NULL;
  lock = tdad_lock_try (root, TDAD_AUTOPILOT_LOCK, &cause);
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_BUSY))
    tdad_fail_cannot_run (error, "%s",
                          _("Auto-Pilot is already running on this project; `tdad stop` ends it"));
  else if (lock == NULL)
    tdad_fail_cannot_run (error, "%s", cause->message);
  return lock != NULL && take_over (root, lock, socket, error) ? g_steal_pointer (&lock) : NULL;
}
