#pragma once
#include "project/tdad-project.h"

/* Builds the command line that starts the project's test runner, and writes the reporter and
 * config that the runner needs into the folder of the test run. It starts nothing. An error says
 * how to get what is missing. */

/* In a run's folder. */
#define TDAD_EVENTS_FILE "report.jsonl"
#define TDAD_SHARED_EVENTS_FILE "report-%u.jsonl" /* for each of several files, from 0 */
#define TDAD_JUNIT_FILE "report.xml"
#define TDAD_COVERAGE_FILE "coverage/coverage-final.json"

/* The command up to its options. The error says how to get what is missing. */
GStrv tdad_runner_find_command (const TdadProject *project, GError **error);

/* Whether a run of its own can tell which lines some tests execute. */
gboolean tdad_runner_can_cover (const TdadProject *project);

/* Whether @file, which is relative to the root, can run in one process with others. */
gboolean tdad_runner_can_share (const TdadProject *project, const char *file);

/* For the file-by-file driver. Fills @folder with our reporter and config, adds to @variables, and
 * returns the whole command that runs @files. All are relative to the root. With @covered_tests, a
 * pattern for their titles, it runs only those and measures their coverage. Sets @start_in to the
 * absolute folder for the command. */
GStrv tdad_runner_prepare (const TdadProject *project, const char *folder, const char *const *files,
                           const char *covered_tests, GStrv *variables, char **start_in,
                           GError **error);
