#pragma once
#include "runner/tdad-test-file.h"

/* Blocks. Gives each of @files (TdadTestFile) its result, with any runner but Playwright. Each
 * file gets a process of its own, so that no feature's tests can end or sway another's. */
void tdad_file_run_all (const TdadTestBed *bed, GPtrArray *files);
