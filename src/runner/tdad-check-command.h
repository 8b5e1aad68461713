#pragma once

#include "project/tdad-checks.h"
#include "runner/tdad-runner.h"

/* Runs the project's checks, which project/tdad-checks.h lists. A check that fails is not an
 * error: its TdadCheckResult lists the failures, so that two runs can be compared. */

typedef struct {
  char *name;
  TdadCheckKind kind;
  char *line;             /* as tdad_check_dup_line() gives it */
  GPtrArray *failures;    /* as in tdad-check-failures.h; empty if it passed */
  char *output;           /* of the commands that failed, masked */
  gboolean could_not_run; /* one of them timed out, or its program is missing */
} TdadCheckResult;

GPtrArray *tdad_check_results_new (void);

/* Blocks. A TdadCheckResult for each of the project's checks. Fails only if it is cancelled.
 *
 * @is_scratch says that the project is a copy of ours. The features' test files are then moved out
 * of the way while the test suite runs, since TDAD runs those itself. */
GPtrArray *tdad_checks_run (const TdadProject *project, gboolean is_scratch,
                            const TdadRunOptions *options, GError **error);

gboolean tdad_check_results_have_failure (GPtrArray *results);

/* Without their output. */
JsonObject *tdad_check_results_to_json (GPtrArray *results);
GPtrArray *tdad_check_results_from_json (JsonObject *json);
