#include "base/tdad-lock.h"

#include "base/tdad-file.h"
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

/* Open file description locks: like flock(), but they can be looked at without being taken. */
struct TdadLock {
  int fd;
};

static TdadLock *
take (const char *root, const char *path, int command, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *file = g_build_filename (root, path, NULL);
  g_autoptr (TdadLock) self = NULL;
  struct flock whole_file = { .l_type = F_WRLCK };

  if (!tdad_file_make_folder (root, folder, error))
    return NULL;
  self = g_new (TdadLock, 1);
  self->fd = g_open (file, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
  if (self->fd < 0 || TEMP_FAILURE_RETRY (fcntl (self->fd, command, &whole_file)) != 0) {
    int code = errno;
    g_set_error (error, G_IO_ERROR, code == EAGAIN ? G_IO_ERROR_BUSY : g_io_error_from_errno (code),
                 "%s: %s", path, g_strerror (code));
    return NULL;
  }
  return g_steal_pointer (&self);
}

TdadLock *
tdad_lock_take (const char *root, const char *path, GError **error)
{
  return take (root, path, F_OFD_SETLKW, error);
}

TdadLock *
tdad_lock_try (const char *root, const char *path, GError **error)
{
  return take (root, path, F_OFD_SETLK, error);
}

gboolean
tdad_lock_is_held (const char *root, const char *path)
{
  g_autofree char *file = g_build_filename (root, path, NULL);
  struct flock holder = { .l_type = F_WRLCK };
  int fd = g_open (file, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0);

  if (fd < 0)
    return FALSE;

  gboolean is_held = fcntl (fd, F_OFD_GETLK, &holder) == 0 && holder.l_type != F_UNLCK;
  g_close (fd, NULL);
  return is_held;
}

gboolean
tdad_lock_write (TdadLock *self, const char *text, GError **error)
{
  if (ftruncate (self->fd, 0) == 0
      && pwrite (self->fd, text, strlen (text), 0) == (gssize)strlen (text))
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (errno), g_strerror (errno));
  return FALSE;
}

void
tdad_lock_release (TdadLock *self)
{
  if (self->fd >= 0) {
    /* Closing alone would leave it with a child that is between fork and exec. */
    fcntl (self->fd, F_OFD_SETLK, &(struct flock){ .l_type = F_UNLCK });
    g_close (self->fd, NULL);
  }
  g_free (self);
}
