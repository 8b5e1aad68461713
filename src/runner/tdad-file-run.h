#pragma once
#include "runner/tdad-test-file.h"

/* Blocks. Gives each of @files (TdadTestFile) its result, with any runner but Playwright. They
 * run in order. So that no feature's tests can end or sway another's, they share a process only
 * where the runner keeps them apart, and only for as long as nothing goes wrong outside a test. */
void tdad_file_run_all (const TdadTestBed *bed, GPtrArray *files);
