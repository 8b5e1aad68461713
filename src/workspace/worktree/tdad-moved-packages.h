#pragma once
#include <glib.h>

/* Mends what was copied from @path in @checkout to @path in @worktree, so that nothing in the copy
 * leads back to the checkout: symbolic links at any depth, the scripts in `.bin`, and a Python
 * environment. Tests would otherwise run the user's source in place of the worktree's. A link to
 * something outside the repository keeps its target. Blocks. */
gboolean tdad_moved_packages_mend (const char *checkout, const char *worktree, const char *path,
                                   GError **error);
