#pragma once
#include "autopilot/tdad-single-run.h"

/* A TdadSingleRunFunc. Has an agent compare app_spec.md with the features, and stores what it
 * proposes as a TdadPlanProposal. Nothing else that the agent writes is kept. */
gboolean tdad_replan (TdadSingleRun *run, GError **error);
