#pragma once
#include <glib.h>

/* A lock file that excludes other processes and other threads. The kernel releases it when its
 * holder exits or is killed, so there are no stale locks. */
typedef struct TdadLock TdadLock;

/* Waits for the lock. */
TdadLock *tdad_lock_take (const char *root, const char *path, GError **error);

/* Fails with G_IO_ERROR_BUSY if someone holds it. */
TdadLock *tdad_lock_try (const char *root, const char *path, GError **error);

/* Neither takes the lock nor creates its file. */
gboolean tdad_lock_is_held (const char *root, const char *path);

/* Makes @text the content of the lock file, so that others can read who holds the lock. */
gboolean tdad_lock_write (TdadLock *self, const char *text, GError **error);

void tdad_lock_release (TdadLock *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadLock, tdad_lock_release)
