#pragma once
#include "autopilot/tdad-single-run.h"
#include "workspace/tdad-workspace.h"

/* Runs the agent that resolves a revert's conflicts. It has the same rules as the agent of a job's
 * merge step. */

/* Blocks. Undoing @commit has left @conflicts in @workspace; they are paths from the top of the
 * repository. If the agents do not resolve them, it returns FALSE, and sets @obstacle to the reason
 * instead of @error. */
gboolean tdad_conflict_agent_resolve (TdadSingleRun *run, TdadWorkspace *workspace,
                                      const char *commit, const char *const *conflicts,
                                      char **obstacle, GError **error);
