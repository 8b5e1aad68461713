#pragma once
#include "process/tdad-mounts.h"

/* An agent that works in the user's checkout is among files that exist nowhere else. One `git
 * clean` or `git stash` would lose them, since the sandbox's own stash is thrown away. All calls
 * block. */
typedef struct TdadCheckoutGuard TdadCheckoutGuard;

/* Makes what git ignores read-only, apart from what tools write. @top is that of the checkout. */
void tdad_checkout_guard_add_mounts (TdadMounts *mounts, const char *top);

/* Copies the uncommitted files, so that the copies outlast even a kill. @root is the project's. */
TdadCheckoutGuard *tdad_checkout_guard_begin (const char *root);

/* Frees it. Keeps the copies of those files that are now gone, or back at their last commit, and
 * returns a sentence that names them. NULL if there are none. */
char *tdad_checkout_guard_end (TdadCheckoutGuard *self);
