#pragma once
#include "cli/tdad-cli.h"
#include "runner/tdad-runner.h"

typedef GPtrArray *(*TdadRunFunc) (const TdadProject *project, GPtrArray *features,
                                   const TdadRunOptions *options, GError **error);

/* Calls @func with its output going to stderr, and so that Ctrl+C cancels it. */
GPtrArray *tdad_cli_run_tests (TdadRunFunc func, const TdadProject *project, GPtrArray *features,
                               GError **error);

/* Prints a line for each TdadFeatureRun. With @need_tests, one that has none is not done. */
TdadExit tdad_cli_print_verdicts (GPtrArray *runs, gboolean need_tests);
