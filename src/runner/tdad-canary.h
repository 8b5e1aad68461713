#pragma once
#include "runner/tdad-result.h"

/* Judges the canary. Tests that import the app run it in the runner's process, where the app
 * could make every assertion pass. The canary (resources/runners/canary.cjs or tdad_canary.py)
 * looks for that from inside the process. It is dead if an assertion that must fail has passed,
 * or if the app has replaced an assertion. The tests' own files and packages may replace an
 * assertion, as long as it still fails.
 *
 * Both calls return NULL if the canary is alive. Otherwise they return a result without tests,
 * which says how the test run has to end. */

/* @events is what the canary wrote, and may be NULL. */
TdadResult *tdad_canary_judge (const char *events);

/* Blocks. For the run whose @folder lies below @root. */
TdadResult *tdad_canary_read (const char *root, const char *folder);
