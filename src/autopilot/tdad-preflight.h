#pragma once
#include "autopilot/tdad-options.h"
#include "autopilot/tdad-plan.h"
#include "landing/tdad-clean-checkout.h"

/* Everything that happens before a run's first agent, so that no money is spent on a run that
 * cannot work. Call tdad_preflight_isolate(), then tdad_preflight_plan(). An error from either ends
 * the run. All calls block. Warnings for the user are added to @notices. */

/* Chooses between worktrees and working in place. It also checks git and the user's consent to
 * remote databases, and recovers what a killed run left. */
TdadRepository *tdad_preflight_isolate (const TdadProject *project,
                                        const TdadAutopilotOptions *options, GPtrArray *notices,
                                        GError **error);

/* Whether jobs would all use the one database that the copied .env names. */
gboolean tdad_preflight_shares_database (const TdadRepository *repository,
                                         const TdadProject *project);

/* Commits the plan, checks the runner and a fresh worktree, and runs stale features again. @clean
 * is NULL in place. */
TdadPlan *tdad_preflight_plan (TdadRepository *repository, TdadCleanCheckout *clean,
                               const TdadAutopilotOptions *options,
                               const TdadRunOptions *run_options, GPtrArray *notices,
                               GError **error);
