#pragma once
#include "runner/tdad-test-file.h"

/* Blocks. Runs @files (TdadTestFile) in as few invocations as it can, and gives each its result.
 * Starts and stops the servers itself, so that they come up while Playwright does. */
void tdad_playwright_run (const TdadTestBed *bed, GPtrArray *files);
