#pragma once
#include "runner/tdad-test-file.h"

/* Blocks. Runs the tests that @file declares with `go test`, never from Go's cache of results.
 * @file and @folder, which is for this run's own files, are relative to the root.
 *
 * All test files of a package compile together. If another one does not compile, as the new tests
 * of a feature that is not built yet, it is left out. No file of the project is touched for that.
 */
TdadResult *tdad_go_run (const TdadTestBed *bed, const char *file, const char *folder);
