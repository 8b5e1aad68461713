#pragma once
#include "workspace/tdad-workspace.h"

/* A workspace in a slot. Its work is saved as commits on a branch of the job's own. */
extern const TdadWorkspaceForm tdad_worktree_form;
