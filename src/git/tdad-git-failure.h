#pragma once
#include <glib.h>

/* Words a failed git command for the user: what TDAD was doing, what git said, and what to do where
 * that is known. Pure, and private to git/. */

/* Sets @error, and returns FALSE. @arguments are those after `git`. */
gboolean tdad_git_fail (GError **error, const char *const *arguments, const char *output);

/* Whether @output says that another git holds the index or a branch. */
gboolean tdad_git_failure_is_lock (const char *output);
