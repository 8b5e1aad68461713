#pragma once
#include "store/history/tdad-history.h"
#include <json-glib/json-glib.h>

/* What the history says of single tests. A regression is a test that once passed, and did not in
 * its last run. All calls block. Times are seconds since 1970. */

typedef struct {
  guint n_regressions;
  guint n_flaky;
} TdadTestMarks;

/* Feature key → TdadTestMarks, for those that have any. */
GHashTable *tdad_history_read_marks (const char *home, GError **error);

/* The regressions of @features, as rows for proof/tdad-regressed-tests.h to complete. */
JsonArray *tdad_history_read_regressed (const char *home, GPtrArray *features, GError **error);

/* The check in which a test last passed: {id, commit, edits}. NULL if it never did. */
JsonObject *tdad_history_read_last_pass (const char *home, const char *key, const char *title);

/* The flaky tests of @features, worst first: {feature, test, flakes, runs}. */
JsonArray *tdad_history_read_flaky (const char *home, GPtrArray *features, GError **error);

/* For tests, by their @titles, that an experiment has shown to be flaky. */
void tdad_history_mark_flaky (const char *home, const char *key, GPtrArray *titles);

/* For a feature whose tests have passed often enough in a row. */
void tdad_history_forgive_flakes (const char *home, const char *key);
