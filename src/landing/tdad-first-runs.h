#pragma once

#include "landing/tdad-gate.h"
#include "status/tdad-status.h"

/* Blocks. Runs the features that have tests but no seal and no result here, as in a project from
 * the VS Code extension, so that no landing can break what passes of them. @planned are the run's
 * features. @gate is NULL in place. */
gboolean tdad_first_runs_take (const TdadStatus *status, GPtrArray *planned, TdadGate *gate,
                               const TdadRunOptions *options, GError **error);
