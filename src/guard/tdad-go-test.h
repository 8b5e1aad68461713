#pragma once
#include "runner/tdad-result.h"

/* Blocks. Runs the tests that the file @test declares, with the `go` on PATH. */
TdadResult *tdad_go_test_run (const char *root, const char *test, guint timeout_seconds);

/* What `go test -json`, started in @folder, printed. */
TdadResult *tdad_go_test_parse (const char *folder, const char *output, int exit_code);
