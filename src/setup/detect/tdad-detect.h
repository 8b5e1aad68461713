#pragma once
#include "project/tdad-project.h"
#include "setup/detect/tdad-detection.h"

/* Detecting a project's test runner and servers from its files. */

/* Blocks. Runs and writes nothing. What the user has set already is listed too. */
TdadDetection *tdad_detect (const TdadProject *project);

/* The same, for a runner that is chosen already. */
TdadDetection *tdad_detect_for (const TdadProject *project, const TdadRunnerKind *runner);
