#include "store/history/tdad-history-runs.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"
#include "store/history/tdad-history-schema.h"

#define MAX_ERROR_CHARS 300

/* The message, without the code around the line and the stack that follow it. */
static char *
summarize_error (const char *error)
{
  g_auto (GStrv) parts
      = error != NULL ? g_regex_split_simple ("\\n[ >]*(?:\\d+ \\||at )", error, 0, 0) : NULL;

  return parts == NULL || tdad_text_is_blank (parts[0])
             ? NULL
             : tdad_text_to_line (parts[0], MAX_ERROR_CHARS);
}

/* If two tests have the same title, the failure is recorded. */
static void
add_result (TdadDatabase *db, gint64 run, gint64 feature, const TdadTestResult *test,
            const char *outcome)
{
  g_autofree char *error = summarize_error (test->error);

  tdad_database_run (db, "INSERT OR IGNORE INTO tests (feature, title) VALUES (?, ?)", "ls",
                     feature, test->title);
  tdad_database_run (db,
                     "INSERT INTO results SELECT id, ?, ?, ?, ? FROM tests"
                     " WHERE feature = ? AND title = ? ON CONFLICT DO UPDATE"
                     " SET outcome = excluded.outcome, error = excluded.error"
                     " WHERE outcome = 'passed'",
                     "lsisls", run, outcome, test->duration_ms, error, feature, test->title);
}

static void
add_results (TdadDatabase *db, const TdadHistoryRun *run, gint64 feature)
{
  const TdadResult *result = run->result;

  for (guint i = 0; i < result->tests->len; i++) {
    const TdadTestResult *test = result->tests->pdata[i];
    gboolean hides_failure = test->outcome == TDAD_TEST_PASSED && test->failed_assertions > 0;

    add_result (db, run->id, feature, test,
                tdad_test_outcome_get_id (hides_failure ? TDAD_TEST_FAILED : test->outcome));
  }
  for (guint i = 0; run->missing != NULL && i < run->missing->len; i++)
    add_result (db, run->id, feature,
                &(TdadTestResult){ .title = run->missing->pdata[i], .error = run->verdict->reason },
                "missing");
  /* An app that no longer starts fails every test that it had. */
  if (result->end != TDAD_RUN_COMPLETE)
    tdad_database_run (db,
                       "INSERT OR IGNORE INTO results SELECT id, ?, 'missing', 0, ? FROM tests"
                       " WHERE feature = ? AND is_current",
                       "lsl", run->id, run->verdict->reason, feature);
}

static void
add_run (TdadDatabase *db, gint64 check, TdadHistoryRun *run)
{
  gint64 feature = tdad_history_enter_feature (db, run->key);

  tdad_database_run (db, "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, 0, 0, 0) RETURNING id",
                     "llsssi", check, feature, tdad_state_get_id (run->verdict->state),
                     run->verdict->reason, run->fingerprint, run->result->end == TDAD_RUN_COMPLETE);
  run->id = tdad_database_next_int (db);
  /* A run that could not start says nothing about the tests. */
  if (run->result->end == TDAD_RUN_IMPOSSIBLE)
    return;
  add_results (db, run, feature);
  tdad_database_run (db,
                     "UPDATE runs SET (n_passed, n_failed) = (SELECT total(outcome = 'passed'),"
                     " total(outcome <> 'passed') FROM results WHERE run = ?1) WHERE id = ?1",
                     "l", run->id);
}

/* A check's list of uncommitted edits is needed only to explain a regression, and only for the
 * check in which a test last passed. With thousands of untracked files, these lists would soon fill
 * the history. Recent checks that are not counted yet keep theirs, since they may still become a
 * test's last pass. */
static void
drop_unneeded_edits (TdadDatabase *db)
{
  tdad_database_run (db,
                     "UPDATE checks SET edits = '{}' WHERE length(edits) > 1000"
                     " AND id NOT IN (SELECT good_check FROM tests WHERE good_check NOT NULL)"
                     " AND (id <= (SELECT max(id) FROM checks) - 20"
                     "  OR id IN (SELECT check_id FROM runs WHERE counts))",
                     "");
}

void
tdad_history_add_runs (const char *home, const TdadHistoryCheck *check, TdadHistoryRun *runs,
                       guint count)
{
  g_autofree char *edits
      = json_object_get_size (check->edits) > 0 ? tdad_json_format (check->edits) : NULL;
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_WRITE);

  if (edits != NULL)
    drop_unneeded_edits (db);
  tdad_database_run (db, "INSERT INTO checks VALUES (NULL, ?, ?, ?, ?, 0) RETURNING id", "lsss",
                     tdad_history_now (), check->commit, edits, check->log_file);

  gint64 id = tdad_database_next_int (db);
  for (guint i = 0; i < count; i++)
    add_run (db, id, &runs[i]);
  /* After a rollback SQLite gives the same ids to other runs, so the caller must not keep them. */
  if (!tdad_database_close (db, NULL))
    for (guint i = 0; i < count; i++)
      runs[i].id = 0;
}

/* A flake is a retry that passed, or the opposite of the last outcome on the same source. */
static void
count_flakes (TdadDatabase *db, gint64 run)
{
  tdad_database_run (db,
                     "SELECT max(earlier.id) FROM runs this JOIN runs earlier"
                     " USING (feature, fingerprint)"
                     " WHERE this.id = ? AND earlier.counts AND earlier.is_complete",
                     "l", run);
  tdad_database_run (db,
                     "UPDATE tests SET n_flakes = n_flakes + 1, n_steady = 0 WHERE id IN"
                     " (SELECT this.test FROM results this"
                     "  LEFT JOIN results earlier ON earlier.run = ?2 AND earlier.test = this.test"
                     "  WHERE this.run = ?1 AND (this.outcome = 'flaky'"
                     "   OR (this.outcome, earlier.outcome)"
                     "    IN (VALUES ('passed', 'failed'), ('failed', 'passed'))))",
                     "ll", run, tdad_database_next_int (db));
}

static void
count_run (TdadDatabase *db, gint64 run, gboolean breaks_seal)
{
  count_flakes (db, run);
  tdad_database_run (db,
                     "UPDATE tests SET is_current = 0"
                     " WHERE feature = (SELECT feature FROM runs WHERE id = ? AND is_complete)",
                     "l", run);
  tdad_database_run (
      db,
      "UPDATE tests SET is_current = 1, added_at = coalesce(added_at, at), last_run = ?1,"
      " good_check = iif(works AND (NOT ?2 OR good_check IS NULL), check_id, good_check),"
      " bad_check = iif(works, NULL, coalesce(bad_check, check_id)),"
      " n_runs = n_runs + 1, n_passes = n_passes + passed, passing_ms = passing_ms + passed * ms,"
      " n_steady = iif(passed, n_steady + 1, iif(" IS_FLAKY ", 0, n_steady))"
      " FROM (SELECT test, ms, check_id, at, outcome = 'passed' AS passed,"
      "  outcome IN ('passed', 'flaky') AS works FROM results"
      "  JOIN runs ON runs.id = run JOIN checks ON checks.id = check_id WHERE run = ?1)"
      " WHERE id = test",
      "li", run, breaks_seal);
  tdad_database_run (db, "UPDATE runs SET counts = 1 WHERE id = ?", "l", run);
}

void
tdad_history_count_runs (const char *home, const TdadCountedRun *runs, guint count)
{
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_WRITE);

  for (guint i = 0; i < count; i++)
    count_run (db, runs[i].id, runs[i].breaks_seal);
  tdad_database_close (db, NULL);
}

GPtrArray *
tdad_history_list_last_logs (const char *home, GPtrArray *features)
{
  GPtrArray *logs = g_ptr_array_new_with_free_func (g_free);
  TdadDatabase *db = tdad_history_open_for (home, features);

  tdad_database_run (db,
                     "SELECT log FROM checks WHERE log NOT NULL AND id IN"
                     " (SELECT max(check_id) FROM runs JOIN live USING (feature)"
                     "  GROUP BY feature, counts)",
                     "");
  while (tdad_database_next (db))
    g_ptr_array_add (logs, g_strdup (tdad_database_get_text (db, 0)));
  tdad_database_close (db, NULL);
  return logs;
}
