#pragma once
#include <glib.h>

/* Mends installed packages that were copied from @path in @checkout to @path in @worktree. A Python
 * environment would go on importing the checkout's source, and a package that is linked from
 * outside the repository would be lost. Does nothing to anything else. */
gboolean tdad_moved_packages_mend (const char *checkout, const char *worktree, const char *path,
                                   GError **error);
