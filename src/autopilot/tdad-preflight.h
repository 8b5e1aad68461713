#pragma once
#include "autopilot/tdad-gate.h"
#include "autopilot/tdad-options.h"
#include "autopilot/tdad-plan.h"
#include "base/tdad-lock.h"

/* What happens before a run's first agent, so that nothing costs money which cannot work. All calls
 * block. Lines for the user are added to @notices. */

/* Only one process at a time has agents at work on a project. The lock names @socket. Taking it
 * ends whatever a killed holder left running. Releasing accepts NULL. */
TdadLock *tdad_autopilot_lock_take (const char *root, const char *socket, GError **error);
void tdad_autopilot_lock_release (const char *root, TdadLock *lock);

/* Also checks git, and recovers what a killed run left. */
TdadIsolation *tdad_preflight_isolate (const TdadProject *project,
                                       const TdadAutopilotOptions *options, GPtrArray *notices,
                                       GError **error);

/* Whether jobs would all use the one database that the copied .env names. */
gboolean tdad_preflight_shares_database (const TdadIsolation *isolation,
                                         const TdadProject *project);

/* Commits the plan, checks the runner, and runs stale features again. @gate is NULL in place. */
TdadPlan *tdad_preflight_plan (TdadIsolation *isolation, TdadGate *gate,
                               const TdadAutopilotOptions *options,
                               const TdadRunOptions *run_options, GPtrArray *notices,
                               GError **error);
