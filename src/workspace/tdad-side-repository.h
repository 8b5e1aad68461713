#pragma once
#include "base/tdad-lock.h"
#include "workspace/tdad-repository.h"

/* Blocks. The repository, for worktrees that are needed outside a run of Auto-Pilot, or beside one.
 * They get a pool of their own, since a run clears its pool as it starts. That pool is the caller's
 * for as long as it holds @lock. */
TdadRepository *tdad_side_repository_new (const TdadProject *project, TdadLock **lock,
                                          GError **error);
