#pragma once
#include <glib.h>

/* Keeps what an agent writes to ignored files in a worktree. No commit holds those files, so they
 * would vanish with the worktree. Copies go below .tdad/state/ in @home, the user's project, in a
 * folder for each @job. Caches, packages and build output are left out. All calls block. */

typedef struct TdadIgnoredWork TdadIgnoredWork;

/* Notes the ignored files of @worktree, before an agent starts. */
TdadIgnoredWork *tdad_ignored_work_watch (const char *worktree);
void tdad_ignored_work_free (TdadIgnoredWork *self);

/* The ignored files that have been written since. */
GPtrArray *tdad_ignored_work_list_written (const TdadIgnoredWork *self);

/* For a step that nobody watched: the ignored files that differ from those of @checkout. */
GPtrArray *tdad_ignored_work_list_unlike (const char *worktree, const char *checkout);

/* Past a limit of size and number, a file is only named. */
gboolean tdad_ignored_work_keep (const char *home, const char *job, const char *worktree,
                                 GPtrArray *paths, GError **error);

/* Names the files that were kept for @job, and says where they are. NULL if there are none. */
char *tdad_ignored_work_describe (const char *home, const char *job);
