#pragma once
#include <glib.h>

/* Redirects a copy of @path, made from @checkout to @worktree, so that nothing in the copy
 * points back into the checkout. That covers symbolic links at any depth, the scripts in `.bin`,
 * and a Python environment. Tests would otherwise run the user's source instead of the
 * worktree's. A link to something outside the repository keeps its target. Blocks. */
gboolean tdad_moved_packages_mend (const char *checkout, const char *worktree, const char *path,
                                   GError **error);
