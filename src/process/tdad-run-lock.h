#pragma once
#include "base/tdad-lock.h"

/* Only one process at a time has agents at work on a project: the holder of its run lock.
 *
 * The lock, and the engine's socket and log beside it, are in ~/.local/state/tdad/runs/, which only
 * the user can open. There `git clean` cannot remove them. No XDG variable moves them, because
 * cron, ssh and the Flatpak each set those differently. They are named after the inode of the
 * project's folder, so they are still found after that is renamed. */

#define TDAD_RUN_LOCK "lock"
#define TDAD_RUN_SOCKET "socket"
#define TDAD_RUN_LOG "log"

/* The absolute path of one of those three files. */
char *tdad_run_lock_dup_path (const char *root, const char *file);

/* Makes their folder, if it is missing. */
gboolean tdad_run_lock_make_folder (GError **error);

/* Blocks, but fails if someone holds the lock. Ends whatever a killed holder left running. */
TdadLock *tdad_run_lock_take (const char *root, GError **error);
void tdad_run_lock_release (TdadLock *lock);

gboolean tdad_run_lock_is_held (const char *root);
