#pragma once
#include <glib.h>

/* A lock between processes and between threads. It ends with its holder, however that ends. */
typedef struct TdadLock TdadLock;

/* Waits for the lock. */
TdadLock *tdad_lock_take (const char *root, const char *path, GError **error);

/* Fails with G_IO_ERROR_BUSY if someone holds it. */
TdadLock *tdad_lock_try (const char *root, const char *path, GError **error);

/* Looks without taking it, and writes nothing. */
gboolean tdad_lock_is_held (const char *root, const char *path);

/* Makes @text the content of the lock file, for those who find it held. */
gboolean tdad_lock_write (TdadLock *self, const char *text, GError **error);

void tdad_lock_release (TdadLock *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadLock, tdad_lock_release)
