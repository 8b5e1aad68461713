#pragma once
#include <glib.h>

/* Installed packages are tens of thousands of files, and each worktree needs a copy of its own:
 * through a link, one agent would change them for all. So when a worktree is removed, a large copy
 * is moved to the user's cache folder, and the next worktree at that path takes it back. That
 * happens only if the stamps of all files show that neither it nor the original has changed since
 * the copy was made. All calls block, and none fails: without the cache, the folder is copied
 * again. */

/* One copied folder. */
typedef struct TdadPackageCopy TdadPackageCopy;

/* Before @path of @checkout is copied to @worktree. NULL unless it is a large folder. */
TdadPackageCopy *tdad_package_copy_new (const char *checkout, const char *worktree,
                                        const char *path);
void tdad_package_copy_free (TdadPackageCopy *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadPackageCopy, tdad_package_copy_free)

/* Moves an earlier copy into place, if there is one that serves. */
gboolean tdad_package_copy_take_cached (TdadPackageCopy *self);

/* Otherwise, says that a new copy is complete. */
void tdad_package_copy_note_made (TdadPackageCopy *self);

/* Moves it to the cache, if nothing has changed it. */
void tdad_package_copy_put_away (const TdadPackageCopy *self);
