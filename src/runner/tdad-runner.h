#pragma once
#include "process/tdad-process.h"
#include "project/tdad-project.h"
#include "runner/tdad-result.h"
#include "runner/tdad-stand-in.h"
#include "runner/tdad-test-file.h"

/* Runs features' tests with the project's test runner. tdad_runner_run() runs test.before,
 * starts the servers, runs the tests and stops everything again. It never fails: a missing
 * runner, a timeout or Stop is reported in each TdadResult, whose text is already masked.
 *
 * A result only says what the runner reported. proof/ decides what state that gives a feature. */

/* Sees each test that did not pass, before its executed files are ranked, and may add to them. */
typedef void (*TdadFailureFunc) (const TdadNode *feature, TdadTestResult *test, gpointer data);

/* All of it may be left zero. */
typedef struct {
  TdadOutputFunc on_output;
  gpointer output_data;
  GCancellable *cancel;
  TdadStandIn stand_in;
  const char *const *variables; /* `NAME=value`, for the servers, hooks and tests */
  gboolean lists_executed;      /* passing tests keep their executed lines, and none is ranked */
  TdadResultFunc on_result;
  gpointer result_data;
  TdadFailureFunc on_failure;
  gpointer failure_data;
} TdadRunOptions;

/* Fails, saying how to fix it, if this project's tests cannot be started. Starts nothing. */
gboolean tdad_runner_check (const TdadProject *project, GError **error);

/* Whether features run one after another as they are given, and not as the runner chooses. */
gboolean tdad_runner_keeps_order (const TdadProject *project);

/* Blocks. Runs the tests of @features with the project's servers around them, and leaves nothing
 * running. Returns a TdadResult for each, in order; what went wrong is in those. */
GPtrArray *tdad_runner_run (const TdadProject *project, GPtrArray *features,
                            const TdadRunOptions *options);
