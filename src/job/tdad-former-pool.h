#pragma once
#include "workspace/tdad-repository.h"

/* A killed run leaves worktrees behind, in a folder that is named after the project's path and lies
 * below XDG_DATA_HOME. The next run looks elsewhere if the project has been renamed, moved or
 * copied since, or if it has another XDG_DATA_HOME. So each run notes where its worktrees are. Both
 * calls block. */

void tdad_former_pool_note (const TdadRepository *repository);

/* Saves the agents' work in those worktrees, and removes them. A copy of a project only forgets
 * them, since they belong to the original. */
gboolean tdad_former_pool_recover (const TdadProject *project, GError **error);
