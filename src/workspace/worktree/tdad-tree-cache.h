#pragma once
#include <glib.h>

/* Writing and removing the files of a large worktree costs more than a whole feature. So its
 * tracked files and its index wait in the user's cache folder for the next worktree at that path,
 * where a check-out then writes only what differs. All calls block, and none fails: without the
 * cache, all files are written. */

/* Just before @worktree is removed. Nothing is kept that its last commit does not hold. */
void tdad_tree_cache_put_away (const char *worktree);

/* For a new @worktree with nothing checked out yet. */
void tdad_tree_cache_take (const char *worktree);
