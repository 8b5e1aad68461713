#pragma once
#include "runner/tdad-result.h"

/* Where tests import the app, it runs in the runner's process, and can make every assertion pass.
 * The canary, resources/runners/canary.cjs or tdad_canary.py, looks for that from inside. It is
 * dead if an assertion that must fail has passed, or if the app has replaced one. The tests' own
 * files and packages may replace one, for as long as it still fails.
 *
 * Both calls return NULL if the canary lives. Otherwise the result has no tests, and says how the
 * run has to end. */

/* @events is what the canary wrote, and may be NULL. */
TdadResult *tdad_canary_judge (const char *events);

/* Blocks. For the run whose @folder lies below @root. */
TdadResult *tdad_canary_read (const char *root, const char *folder);
