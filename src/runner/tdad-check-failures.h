#pragma once

#include "project/tdad-checks.h"

/* Reads what failed out of a check's output, so that two runs can be compared failure by failure.
 * A failure is one line of text without line numbers and durations, since those change with any
 * edit. Lists may hold the same failure several times. Nothing here touches the disk. */

/* The failed tests and the errors that the tools which we know have reported in @output. */
GPtrArray *tdad_check_failures_parse (const char *output);

/* For the output of any other tool: the lines that may tell of a failure. */
GPtrArray *tdad_check_failures_guess (const char *output, TdadCheckKind kind);

/* Whether a test runner failed only because it found no test. */
gboolean tdad_check_output_has_no_tests (const char *output);

/* Whether a linter gave up because the test file at @path uses a name that does not exist. */
gboolean tdad_check_output_blames_missing_name (const char *output, const char *path);

/* Whether tests did not run because they did not compile. */
gboolean tdad_check_output_has_broken_build (const char *output);

/* @output without the lines that name a passed test, which would crowd the failures out. */
char *tdad_check_output_dup_without_passes (const char *output);

/* The failures of @now that @before lacks, or has less often. Borrows them. */
GPtrArray *tdad_check_failures_list_new (GPtrArray *now, GPtrArray *before);
