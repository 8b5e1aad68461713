#pragma once
#include "runner/tdad-runner.h"
#include "setup/detect/tdad-detection.h"

/* Trying what was detected, before it is saved as the project's settings. */

typedef enum {
  TDAD_SMOKE_SERVERS, /* installs nothing, and does not start the runner */
  TDAD_SMOKE_FULL,
} TdadSmokeScope;

/* Blocks. Starts the servers, waits for their responses and stops them. Saves the detection only if
 * all of that works. Uses the output function and the cancellable of @options. */
gboolean tdad_smoke_test_and_save (const char *root, const TdadDetection *self,
                                   TdadSmokeScope scope, const TdadRunOptions *options,
                                   GError **error);

/* Blocks. Saves the detection, and runs nothing. */
gboolean tdad_smoke_test_skip_and_save (const char *root, const TdadDetection *self,
                                        GError **error);
