#include "store/history/tdad-history-prune.h"

#include "base/tdad-file.h"
#include "store/history/tdad-history-schema.h"
#include "store/history/tdad-history.h"

#define KEPT_DAYS 90
#define KEPT_RUNS 20000

/* A check is one start of the test runner. The latest stay, because a report lists them as events.
 */
#define KEPT_CHECKS 100

/* The last run of each test and of each feature explains its state, however old it is. */
static const char choose_runs[]
    = "CREATE TEMP TABLE old AS SELECT runs.id, at FROM runs JOIN checks ON checks.id = check_id"
      " WHERE (at < ? OR runs.id <= (SELECT max(id) FROM runs) - ?)"
      " AND check_id <= (SELECT max(id) FROM checks) - ?"
      " AND runs.id NOT IN (SELECT last_run FROM tests WHERE last_run NOT NULL"
      "  UNION SELECT max(id) FROM runs GROUP BY feature, counts, is_complete)";

static const char *const statements[] = {
  "CREATE TABLE IF NOT EXISTS " PRUNED_DAYS_TABLE,
  "INSERT INTO pruned_days SELECT date(at / 1000, 'unixepoch', 'localtime'), min(at), count(*),"
  " sum(n_passed), sum(n_failed * counts), sum(n_failed * NOT counts)"
  " FROM old JOIN runs USING (id) WHERE true GROUP BY 1 ON CONFLICT DO UPDATE SET"
  " n_runs = n_runs + excluded.n_runs, n_passed = n_passed + excluded.n_passed,"
  " n_failed = n_failed + excluded.n_failed,"
  " n_failed_in_jobs = n_failed_in_jobs + excluded.n_failed_in_jobs",
  "DELETE FROM results WHERE run IN (SELECT id FROM old)",
  "DELETE FROM runs WHERE id IN (SELECT id FROM old)",
  "DELETE FROM checks WHERE id < (SELECT max(id) FROM checks) AND id NOT IN (SELECT check_id FROM"
  " runs UNION SELECT good_check FROM tests WHERE good_check NOT NULL"
  " UNION SELECT bad_check FROM tests WHERE bad_check NOT NULL)",
};

void
tdad_history_prune (const char *home)
{
  if (!tdad_file_exists (home, TDAD_HISTORY_FILE))
    return;

  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_WRITE);
  tdad_database_run (db, choose_runs, "lii",
                     tdad_history_now () - KEPT_DAYS * G_TIME_SPAN_DAY / G_TIME_SPAN_MILLISECOND,
                     KEPT_RUNS, KEPT_CHECKS);
  tdad_database_run (db, "SELECT count(*) FROM old", "");

  gboolean has_old = tdad_database_next_int (db) > 0;
  for (guint i = 0; has_old && i < G_N_ELEMENTS (statements); i++)
    tdad_database_run (db, statements[i], "");
  tdad_database_close (db, NULL);
}
