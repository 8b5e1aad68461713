#pragma once
#include <glib.h>

/* Finding a checkout's untracked files with git's own pattern matching. @top is the top of the
 * checkout, and paths are relative to it. A folder's path has no slash at its end. All calls block.
 */

/* Installed packages are left out, and an ignored folder stands for its files. This one takes any
 * folder of the checkout, and its paths are relative to that. */
GPtrArray *tdad_git_list_untracked (const char *root, gboolean with_ignored, GError **error);

/* What git ignores, without installed packages. A folder that holds nothing else stands for its
 * files. */
GPtrArray *tdad_git_list_ignored (const char *top, GError **error);

/* Whether git ignores all @paths, which need not exist. They are relative to @root, which is any
 * folder of the checkout. */
gboolean tdad_git_ignores_all (const char *root, GPtrArray *paths);

/* What matches the patterns in the files called @name, which are read like .gitignore. */
GPtrArray *tdad_git_list_matching_file (const char *top, const char *name, GError **error);

/* Each untracked file that matches @patterns, which are lines of a .gitignore. */
GPtrArray *tdad_git_list_matching (const char *top, const char *const *patterns, GError **error);
