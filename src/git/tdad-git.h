#pragma once
#include <gio/gio.h>

/* The git command, run in a project's root, which may lie below the top of its repository. All
 * calls block. Paths are relative to that root, and are never taken as patterns. Lists cover the
 * whole repository, so in a monorepo some paths start with `../`. */

/* Runs git with the arguments up to NULL, without hooks, and returns its trimmed output. */
char *tdad_git_run (const char *root, GError **error, ...) G_GNUC_NULL_TERMINATED;

gboolean tdad_git_is_repository (const char *root);

/* The top of the checkout. */
char *tdad_git_dup_top (const char *root, GError **error);

/* Fails if there is a repository that git refuses or cannot read, which tdad_git_is_repository()
 * takes for none. */
gboolean tdad_git_check_opens (const char *root, GError **error);

/* Fails, with advice for the user, if git could not commit here. */
gboolean tdad_git_check_can_commit (const char *root, GError **error);

/* Fails if commits are to be signed, and signing a test commit fails. It may ask for a passphrase.
 */
gboolean tdad_git_check_can_sign (const char *root, GCancellable *cancel, GError **error);

/* Whether a boolean setting of git's is true. */
gboolean tdad_git_is_set (const char *root, const char *setting);

/* A commit counts as its own ancestor. */
gboolean tdad_git_is_ancestor (const char *root, const char *ancestor, const char *commit);

/* The commit that @name stands for, or NULL. */
char *tdad_git_resolve (const char *root, const char *name);

/* `refs/heads/main`, or NULL if HEAD is detached. */
char *tdad_git_dup_branch (const char *root);

#define TDAD_BRANCHES "refs/heads/"

/* `main`, for `refs/heads/main`. */
const char *tdad_git_shorten_branch (const char *branch);

/* The folder in which @branch is checked out; "" if there is none. */
char *tdad_git_find_checkout (const char *root, const char *branch, GError **error);

typedef gboolean (*TdadPathFilter) (const char *path);

/* The files in the index, sorted; they may have been deleted. @is_wanted may be NULL. */
GPtrArray *tdad_git_list_tracked (const char *root, TdadPathFilter is_wanted, GError **error);

/* Whether the index has that file, or any in that folder. */
gboolean tdad_git_is_tracked (const char *root, const char *path);

/* The files that differ from HEAD, staged or not, and the untracked ones that are not ignored. */
GPtrArray *tdad_git_list_changed (const char *root, GError **error);

/* Those whose index entry differs from HEAD, and those that differ from their index entry. */
GPtrArray *tdad_git_list_staged (const char *root, GError **error);
GPtrArray *tdad_git_list_unstaged (const char *root, GError **error);

/* The files that differ between two commits. */
GPtrArray *tdad_git_list_difference (const char *root, const char *from, const char *to,
                                     GError **error);

/* A file of @commit as a checkout would write it, or NULL. */
GBytes *tdad_git_read_file (const char *root, const char *commit, const char *path);

/* Whether @branch is being rebased in any checkout; with NULL, whether anything is in this one. */
gboolean tdad_git_is_rebasing (const char *root, const char *branch);
