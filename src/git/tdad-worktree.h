#pragma once
#include "git/tdad-git.h"
#include "git/tdad-index-file.h"

/* Creates, resets, commits in and removes TDAD's own git worktrees. These calls discard
 * uncommitted files, so never use them on the user's checkout; tdad-checkout.h is for that. All
 * calls block. @worktree is the absolute path of a worktree's top, and other paths are relative
 * to it. */

/* A new worktree with nothing checked out yet. Whatever was at that path is deleted. It is
 * complete even if @repository is a sparse checkout. */
gboolean tdad_worktree_add (const char *repository, const char *worktree, const char *commit,
                            GError **error);
void tdad_worktree_remove (const char *repository, const char *worktree);

/* Makes the files exactly those of @commit, on @branch or with NULL on none. Ignored files and
 * @kept stay; with @drop_ignored, only @kept. Submodules are filled as tdad-submodules.h says. */
gboolean tdad_worktree_check_out (const char *worktree, const char *commit, const char *branch,
                                  GPtrArray *kept, gboolean drop_ignored, GError **error);

/* Makes the index and the tracked files those of HEAD again. */
gboolean tdad_worktree_restore (const char *worktree, GError **error);

/* Undoes any change to HEAD and the index, and leaves the files as they are. */
gboolean tdad_worktree_reclaim (const char *worktree, const char *commit, const char *branch,
                                GError **error);

/* Commits @paths, and what is staged, onto HEAD without hooks. Concludes a merge. Returns HEAD. */
char *tdad_worktree_save (const char *worktree, GPtrArray *paths, const char *message,
                          GError **error);

/* Applies the difference between @base and @head as a three-way merge, without committing. History
 * plays no part, so a commit that is only in the past of @head does not come along. Returns the
 * files in conflict, which then hold markers. */
GPtrArray *tdad_worktree_apply (const char *worktree, const char *base, const char *head,
                                GError **error);

/* The same for a branch that has moved from @base to @tip, forwards or not. The next
 * tdad_worktree_save() records @tip as a parent. */
GPtrArray *tdad_worktree_catch_up (const char *worktree, const char *base, const char *tip,
                                   GError **error);

/* The first of @paths that still has conflict markers, or NULL. */
const char *tdad_worktree_find_markers (const char *worktree, const char *const *paths);

/* Stages and writes @path as it is in @commit, where it may be absent. */
gboolean tdad_worktree_take_file (const char *worktree, const char *commit, const char *path,
                                  GError **error);

/* Commits what is staged, if anything, with the user's hooks. */
gboolean tdad_worktree_commit (const char *worktree, const char *message, GCancellable *cancel,
                               GError **error);

/* After such a commit of the index @staged: where a hook has rewritten one of the frozen files,
 * puts it back, on disk and in the commit. No hook runs. */
gboolean tdad_worktree_undo_hooks (const char *worktree, const TdadIndexFile *staged,
                                   TdadPathFilter is_frozen, GError **error);

/* Whether the user's hooks pass a commit that changes nothing. It is made if they do. */
gboolean tdad_worktree_try_hooks (const char *worktree, const char *message, GCancellable *cancel);
