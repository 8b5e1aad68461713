#pragma once
#include "runner/tdad-test-file.h"

/* Runs test files with any runner but Playwright. Files share a process only if the runner
 * isolates them, so that one feature's tests cannot end or influence another's. If a shared
 * process fails outside a test, its files run again alone.
 *
 * The call blocks, runs @files (TdadTestFile) in order, and gives each its result. */
void tdad_file_run_all (const TdadTestBed *bed, GPtrArray *files);
