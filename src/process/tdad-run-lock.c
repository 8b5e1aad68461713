#include "process/tdad-run-lock.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "process/tdad-child-environment.h"
#include "process/tdad-leftovers.h"
#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* An engine exits a moment after the command that started it is killed, so the lock is tried
 * several times. */
#define TRIES 20
#define RETRY_US (25 * G_TIME_SPAN_MILLISECOND)

static char *
dup_folder (void)
{
  return g_build_filename (g_get_home_dir (), ".local/state/tdad/runs", NULL);
}

static char *
dup_name (const char *root, const char *file)
{
  GStatBuf info = { 0 };

  g_stat (root, &info);
  return g_strdup_printf ("%" G_GINT64_MODIFIER "x-%" G_GINT64_MODIFIER "x.%s",
                          (guint64)info.st_dev, (guint64)info.st_ino, file);
}

char *
tdad_run_lock_dup_path (const char *root, const char *file)
{
  g_autofree char *folder = dup_folder ();
  g_autofree char *name = dup_name (root, file);

  return g_build_filename (folder, name, NULL);
}

gboolean
tdad_run_lock_make_folder (GError **error)
{
  g_autofree char *folder = dup_folder ();

  return (g_mkdir_with_parents (folder, 0700) == 0 && g_chmod (folder, 0700) == 0)
         || tdad_fail_cannot_run (error, _("Auto-Pilot needs to write to %s: %s"), folder,
                                  g_strerror (errno));
}

static TdadLock *
try_a_while (const char *folder, const char *name, GError **error)
{
  for (guint tries = 0; tries < TRIES; tries++, g_usleep (RETRY_US)) {
    g_autoptr (GError) cause = NULL;
    TdadLock *lock = tdad_lock_try (folder, name, &cause);

    if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_BUSY))
      continue;
    if (lock == NULL)
      tdad_fail_cannot_run (error, "%s/%s", folder, cause->message);
    return lock;
  }
  tdad_fail_cannot_run (error, "%s",
                        _("Auto-Pilot is already running on this project; `tdad stop` ends it"));
  return NULL;
}

TdadLock *
tdad_run_lock_take (const char *root, GError **error)
{
  if (!tdad_run_lock_make_folder (error))
    return NULL;

  g_autofree char *given = dup_folder ();
  g_autofree char *real = realpath (given, NULL);
  const char *folder = real != NULL ? real : given;
  g_autofree char *name = dup_name (root, TDAD_RUN_LOCK);
  g_autoptr (TdadLock) lock = try_a_while (folder, name, error);
  if (lock == NULL)
    return NULL;

  /* The file holds the mark of its holder's children. Only a killed holder leaves that behind. */
  g_autofree char *killed = tdad_file_read_text (folder, name, NULL);
  if (killed != NULL)
    tdad_leftovers_end (killed);
  if (tdad_lock_write (lock, tdad_child_environment_get_mark (), error))
    return g_steal_pointer (&lock);
  g_prefix_error (error, "%s/%s: ", folder, name);
  return NULL;
}

void
tdad_run_lock_release (TdadLock *lock)
{
  tdad_lock_write (lock, "", NULL);
  tdad_lock_release (lock);
}

gboolean
tdad_run_lock_is_held (const char *root)
{
  g_autofree char *folder = dup_folder ();
  g_autofree char *name = dup_name (root, TDAD_RUN_LOCK);

  return tdad_lock_is_held (folder, name);
}
