#pragma once
#include <glib.h>

/* Submodules in worktrees of ours. Each becomes a repository of its own that borrows the objects of
 * the user's copy, so the network is not needed and nothing of the user's is written. All calls
 * block, and paths are relative to @worktree, the top of one. */

gboolean tdad_submodules_exist (const char *worktree);

/* The paths of its own submodules, filled or not. */
GPtrArray *tdad_submodules_list (const char *worktree, GError **error);

/* Resets each submodule, nested ones too, to the commit that is staged for it. One that is empty in
 * @source, the top of the user's checkout, stays empty. Returns the paths of the others. */
GPtrArray *tdad_submodules_fill (const char *worktree, const char *source, GError **error);
