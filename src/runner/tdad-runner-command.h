#pragma once
#include "project/tdad-project.h"

/* How to start the project's runner. */

/* In a run's folder. */
#define TDAD_EVENTS_FILE "report.jsonl"
#define TDAD_JUNIT_FILE "report.xml"
#define TDAD_COVERAGE_FILE "coverage/coverage-final.json"

/* The command up to its options. The error says how to get what is missing. */
GStrv tdad_runner_find_command (const TdadProject *project, GError **error);

/* Whether a run of its own can tell which lines some tests execute. */
gboolean tdad_runner_can_cover (const TdadProject *project);

/* For the file-by-file driver. Fills @folder with our reporter and config, adds to @variables, and
 * returns the whole command that runs @file. Both are relative to the root. With @covered_tests, a
 * pattern for their titles, it runs only those and measures their coverage. */
GStrv tdad_runner_prepare (const TdadProject *project, const char *folder, const char *file,
                           const char *covered_tests, GStrv *variables, GError **error);
