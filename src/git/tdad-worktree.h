#pragma once
#include <gio/gio.h>

/* Worktrees of our own, and moving the user's branch. All calls block. @worktree is the absolute
 * path of a worktree's top, and other paths are relative to that. */

/* A new worktree with nothing checked out yet. Whatever was at that path is deleted. */
gboolean tdad_worktree_add (const char *repository, const char *worktree, const char *commit,
                            GError **error);
void tdad_worktree_remove (const char *repository, const char *worktree);

/* Makes the files exactly those of @commit, on @branch or with NULL on none. Ignored files and
 * @kept stay; with @drop_ignored, only @kept. */
gboolean tdad_worktree_check_out (const char *worktree, const char *commit, const char *branch,
                                  GPtrArray *kept, gboolean drop_ignored, GError **error);

/* Takes back what someone did to HEAD and the index, and leaves the files as they are. */
gboolean tdad_worktree_reclaim (const char *worktree, const char *commit, const char *branch,
                                GError **error);

/* Commits @paths, and what is staged, onto HEAD without hooks. Concludes a merge. Returns HEAD. */
char *tdad_worktree_save (const char *worktree, GPtrArray *paths, const char *message,
                          GError **error);

/* Merges @commit without committing. Returns the files in conflict, which then hold markers. */
GPtrArray *tdad_worktree_merge (const char *worktree, const char *commit, gboolean squash,
                                GError **error);

/* The same for the change of that one commit, without those before it. */
GPtrArray *tdad_worktree_pick (const char *worktree, const char *commit, GError **error);

/* Stages and writes @path as it is in @commit, where it may be absent. */
gboolean tdad_worktree_take_file (const char *worktree, const char *commit, const char *path,
                                  GError **error);

/* Commits what is staged, if anything, with the user's hooks. */
gboolean tdad_worktree_commit (const char *worktree, const char *message, GCancellable *cancel,
                               GError **error);

/* Moves @branch forward from @from to @to, with the files of the checkout that has it, if any.
 * It changes nothing if that would overwrite a file, or if the branch is no longer at @from. */
gboolean tdad_git_advance_branch (const char *repository, const char *branch, const char *from,
                                  const char *to, GError **error);

/* Whether the user's hooks pass a commit that changes nothing. It is made if they do. */
gboolean tdad_worktree_try_hooks (const char *worktree, const char *message, GCancellable *cancel);
