#pragma once
#include "setup/detect/tdad-smoke-test.h"

void tdad_cli_print_detection (const TdadDetection *detection);

/* Tries the detection, and saves it if it works. Ctrl+C cancels the try. With @verbose the output
 * goes to stderr. */
gboolean tdad_cli_try_detection (const char *root, const TdadDetection *detection,
                                 TdadSmokeScope scope, gboolean verbose, GError **error);
