#pragma once
#include <glib.h>

/* Finds out before a run whether worktrees can have the files that the checkout at @top has.
 * Blocks. Returns why not, to follow "since", or NULL. It may make and remove a worktree at
 * @scratch. */
char *tdad_worktree_find_obstacle (const char *top, const char *scratch);
