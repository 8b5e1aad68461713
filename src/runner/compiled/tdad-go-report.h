#pragma once
#include "runner/tdad-result.h"

/* Reads what `go test -json` prints for one test file, and judges it. Nothing here blocks.
 *
 * Go makes those events from the lines that the test program prints, and the app can print the
 * same. So a test that has once failed or been skipped stays so, and a run counts only if the
 * canary shows that the program came to its end. */
typedef struct TdadGoReport TdadGoReport;

/* The function that tdad-go-run.c adds after the tests. */
#define TDAD_GO_CANARY "Example_tdadCanary"

/* @file is the test file, with the functions @tests. `go test` starts in the folder @module. Both
 * paths are relative to the project's root, as all paths in the result will be. */
TdadGoReport *tdad_go_report_new (const char *module, const char *file, const char *const *tests);
void tdad_go_report_free (TdadGoReport *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadGoReport, tdad_go_report_free)

/* Returns the line as `go test -v` would print it, or NULL if it says nothing to people. */
char *tdad_go_report_add_line (TdadGoReport *self, const char *line);

/* The other test files of the package that have compile errors. A clash with a name in the test
 * file is not counted, since that is the fault of both. Ends with NULL. */
GPtrArray *tdad_go_report_list_broken_siblings (const TdadGoReport *self);

/* Adds the tests to @result. If that has not ended yet, also judges how the run ended. */
void tdad_go_report_conclude (const TdadGoReport *self, int exit_code, gboolean has_canary,
                              TdadResult *result);
