#pragma once
#include "runner/tdad-test-file.h"

/* Blocks. Runs @files (TdadTestFile) in as few invocations as it can, and gives each its result. */
void tdad_playwright_run (const TdadTestBed *bed, GPtrArray *files);
