#pragma once
#include "base/tdad-lock.h"
#include "guard/tdad-runner-choice.h"
#include "runner/tdad-result.h"

/* Blocks. Runs one test file that belongs to no feature, without the project's servers, and masks
 * the result. A failure to run is reported in the result; @has_started says whether the runner was
 * there to start. */
TdadResult *tdad_lone_run (const char *root, const TdadRunnerChoice *choice, const char *test,
                           guint timeout_seconds, gboolean *has_started);

/* Waits until no other hook runs this test, or another that would be in its way. */
TdadLock *tdad_lone_run_take_turn (const char *root, const TdadRunnerChoice *choice,
                                   const char *test, GError **error);
