#pragma once
#include "workspace/tdad-repository.h"

/* Recovers the worktrees of a killed run after the project has moved.
 *
 * A run's worktrees are in its pool, a folder below XDG_DATA_HOME that is named after the project's
 * path. The next run uses another pool if the project has been renamed, moved or copied since, or
 * if XDG_DATA_HOME differs. So each run notes where its pool is. Both calls block. */

void tdad_former_pool_note (const TdadRepository *repository);

/* Saves the agents' work in the former pool's worktrees, and removes those worktrees. A copy of a
 * project only forgets them, because they belong to the original. Call it before
 * tdad_recover_jobs(). */
gboolean tdad_former_pool_recover (const TdadProject *project, GError **error);
