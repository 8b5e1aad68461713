#pragma once
#include "autopilot/tdad-single-run.h"
#include "workspace/tdad-workspace.h"

/* The agent that resolves a revert's conflicts, under the same rules as one that resolves a merge.
 */

/* Blocks. Taking back @commit has left @conflicts in @workspace; they are paths from the top of the
 * repository. If agents do not resolve them, it sets @obstacle to the reason instead of @error. */
gboolean tdad_conflict_agent_resolve (TdadSingleRun *run, TdadWorkspace *workspace,
                                      const char *commit, const char *const *conflicts,
                                      char **obstacle, GError **error);
