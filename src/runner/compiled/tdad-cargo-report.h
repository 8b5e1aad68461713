#pragma once
#include "runner/tdad-result.h"

/* Judges what `cargo test` says of one test file. Nothing here blocks. Cargo's paths are relative
 * to its @workspace, which is relative to the project's root, as all paths in the result will be.
 */

/* Ends @result after a build that failed with @output. */
void tdad_cargo_report_blame_build (const char *workspace, const char *output, TdadResult *result);

typedef struct {
  const char *workspace;
  const char *const *declared; /* the names of the file's test functions */
  const char *module;          /* `cart::` if the file is a part of its test program; else empty */
  /* Outcomes come from the harness's log, since the app can print anything on the console. */
  const char *log;
  int n_announced; /* from the harness's first line, before any test ran; -1 if there was none */
  const char *output;
  int exit_code;
} TdadCargoReport;

/* Adds the tests to @result. If that has not ended yet, also judges how the run ended. */
void tdad_cargo_report_conclude (const TdadCargoReport *self, TdadResult *result);
