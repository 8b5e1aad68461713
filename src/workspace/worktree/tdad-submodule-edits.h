#pragma once
#include "workspace/tdad-change-set.h"
#include "workspace/worktree/tdad-slot.h"

/* A commit of the user's repository cannot hold a change inside a submodule, so an agent's edits
 * there could never land. */

/* Blocks. Moves those of @changed (paths in the slot's project) that lie in a submodule to a folder
 * of the user's checkout, and takes them out of the job's @files. Returns what to tell the user, or
 * NULL if there are none. */
char *tdad_submodule_edits_set_aside (TdadSlot *slot, TdadChangeSet *files, GPtrArray *changed);
