#pragma once
#include "store/tdad-database.h"

/* The history's tables, and the pieces of SQL that its writers and readers share. */

TdadDatabase *tdad_history_open (const char *home, TdadAccess access);

/* The number that the feature has in the tables; it gets one if it has none. NULL and "" give 0. */
gint64 tdad_history_enter_feature (TdadDatabase *db, const char *key);

/* For a query: the number of the feature whose key is the next parameter. */
#define FEATURE_NAMED "(SELECT feature FROM names WHERE key = ?)"

/* For a query on tests. A flake is forgiven after ten passes in a row. */
#define IS_FLAKY "(n_flakes > 0 AND n_steady < 10)"
#define HAS_REGRESSED "(is_current AND bad_check NOT NULL AND good_check NOT NULL)"

/* The sums of the runs that were pruned. A history has this table once any were. */
#define PRUNED_DAYS_TABLE                                                                          \
  "pruned_days (day TEXT PRIMARY KEY, at INTEGER, n_runs INTEGER, n_passed INTEGER,"               \
  " n_failed INTEGER, n_failed_in_jobs INTEGER)"

/* Opens it to read, with `pruned_days`, and a table `live (feature, key)` of these TdadNodes. */
TdadDatabase *tdad_history_open_for (const char *home, GPtrArray *features);
