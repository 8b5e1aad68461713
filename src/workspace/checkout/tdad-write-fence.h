#pragma once
#include "workspace/tdad-workspace.h"

/* The parts of the user's checkout that the sandbox makes read-only for the agent of the open step:
 * the files that steer Auto-Pilot and, while specs or tests are written, the app. In a worktree
 * such changes can simply be taken back; here they could not be told from the user's own.
 *
 * Blocks. Sets both lists of absolute paths; @writable holds exceptions from @read_only. */
void tdad_write_fence_find (const TdadWorkspace *workspace, GStrv *read_only, GStrv *writable);
