#pragma once
#include "project/tdad-project.h"

/* The logs of agents and of test runs in .tdad/logs/: listing, reading and pruning them. Paths are
 * relative to the project's root. */

#define TDAD_LOGS_FOLDER TDAD_FOLDER "/logs"

/* What one agent printed during one step. */
typedef struct {
  char *path;
  char *feature_key;
  char *step; /* its id */
  guint attempt;
  gint64 changed_at; /* seconds since 1970 */
} TdadLog;

/* Blocks. The newest @most TdadLogs, newest first. */
GPtrArray *tdad_logs_list (const char *root, guint most);

/* Blocks. The last @most bytes of a log. */
GBytes *tdad_logs_read_tail (const char *root, const char *path, gsize most, GError **error);

/* Blocks. Writes what a run of tests printed to a new log, and returns its path. NULL if there is
 * nothing to keep, or it cannot be kept. */
char *tdad_logs_keep_test_output (const char *root, const GString *output);

/* Blocks. Once logs and traces take more than 256 MB, removes the oldest, but never those of a
 * feature whose work is unfinished. */
void tdad_logs_prune (const char *root);
