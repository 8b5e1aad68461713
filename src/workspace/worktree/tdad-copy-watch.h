#pragma once
#include <glib.h>

/* Notices changes to the files that outlast a worktree's check-out: its installed packages, and the
 * copies of the user's files. Tests can write to these, and the next commit that is tested there
 * must not meet what they wrote. Tools' caches inside the packages are not watched.
 *
 * Make a watch before any tested code runs, and ask it before the next check-out. Both calls block
 * for one lstat() of each file, and neither fails. */
typedef struct TdadCopyWatch TdadCopyWatch;

/* @copied are paths from the top of @worktree. Folders of packages are found without being named.
 */
TdadCopyWatch *tdad_copy_watch_new (const char *worktree, GPtrArray *copied);
void tdad_copy_watch_free (TdadCopyWatch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadCopyWatch, tdad_copy_watch_free)

/* The copies and the folders of packages that have changed, gone or appeared since. */
GPtrArray *tdad_copy_watch_list_changed (const TdadCopyWatch *self);
