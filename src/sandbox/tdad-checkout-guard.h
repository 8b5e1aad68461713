#pragma once
#include "process/tdad-mounts.h"

/* Protects files that exist only in the user's checkout while an agent works there. One `git
 * clean` or `git stash` would lose them, because the sandbox's stash is thrown away.
 *
 * Add the mounts while the sandbox is laid out. Call tdad_checkout_guard_begin() before the
 * agent starts, and tdad_checkout_guard_end() after it has ended. All calls block. A file that
 * cannot be copied, such as a very large one, is not protected. */
typedef struct TdadCheckoutGuard TdadCheckoutGuard;

/* Makes what git ignores read-only, apart from what tools write. @top is that of the checkout. */
void tdad_checkout_guard_add_mounts (TdadMounts *mounts, const char *top);

/* Copies the uncommitted files and the ignored SQLite files to disk, so that the copies survive
 * even a kill. @root is the project's root. */
TdadCheckoutGuard *tdad_checkout_guard_begin (const char *root);

/* Frees @self. Keeps the copies of files that were deleted, or reverted to their last commit, and
 * returns a sentence that names them. Returns NULL if there are none. */
char *tdad_checkout_guard_end (TdadCheckoutGuard *self);
