#include "store/history/tdad-history-tests.h"

#include "base/tdad-json.h"
#include "store/history/tdad-history-schema.h"

GHashTable *
tdad_history_read_marks (const char *home, GError **error)
{
  g_autoptr (GHashTable) all = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_READ);

  tdad_database_run (db,
                     "SELECT key, sum(" HAS_REGRESSED "), sum(" IS_FLAKY ")"
                     " FROM tests JOIN names USING (feature)"
                     " WHERE " HAS_REGRESSED " OR (is_current AND " IS_FLAKY ") GROUP BY key",
                     "");
  while (tdad_database_next (db)) {
    TdadTestMarks marks = { tdad_database_get_int (db, 1), tdad_database_get_int (db, 2) };

    g_hash_table_insert (all, g_strdup (tdad_database_get_text (db, 0)),
                         g_memdup2 (&marks, sizeof marks));
  }
  return tdad_database_close (db, error) ? g_steal_pointer (&all) : NULL;
}

JsonArray *
tdad_history_read_regressed (const char *home, GPtrArray *features, GError **error)
{
  TdadDatabase *db = tdad_history_open_for (home, features);

  tdad_database_run (
      db,
      "SELECT key AS feature, title AS test, coalesce(error, outcome) AS error,"
      " " IS_FLAKY " AS 'flaky?', last.log, bad.at / 1000 AS failingSince,"
      " good.id AS goodCheck, good.commit_id AS goodCommit, good.edits AS goodEdits,"
      " good.at / 1000 AS at, good.is_inferred AS 'inferred?'"
      " FROM tests JOIN live USING (feature)"
      " JOIN results ON run = last_run AND results.test = tests.id JOIN runs ON runs.id = last_run"
      " JOIN checks last ON last.id = check_id JOIN checks good ON good.id = good_check"
      " JOIN checks bad ON bad.id = bad_check WHERE " HAS_REGRESSED " ORDER BY key, tests.id",
      "");

  g_autoptr (JsonArray) rows = tdad_database_read_rows (db);
  return tdad_database_close (db, error) ? g_steal_pointer (&rows) : NULL;
}

JsonObject *
tdad_history_read_last_pass (const char *home, const char *key, const char *title)
{
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_READ);

  tdad_database_run (db,
                     "SELECT checks.id, commit_id AS 'commit', edits"
                     " FROM tests JOIN checks ON checks.id = good_check"
                     " WHERE feature = " FEATURE_NAMED " AND title = ?",
                     "ss", key, title);

  g_autoptr (JsonArray) rows = tdad_database_read_rows (db);
  return tdad_database_close (db, NULL) && tdad_json_length (rows) > 0
             ? json_object_ref (tdad_json_object_at (rows, 0))
             : NULL;
}

JsonArray *
tdad_history_read_flaky (const char *home, GPtrArray *features, GError **error)
{
  TdadDatabase *db = tdad_history_open_for (home, features);

  tdad_database_run (db,
                     "SELECT key AS feature, title AS test, n_flakes AS flakes, n_runs AS runs"
                     " FROM tests JOIN live USING (feature) WHERE is_current AND " IS_FLAKY
                     " ORDER BY n_flakes DESC, n_runs, tests.id",
                     "");

  g_autoptr (JsonArray) rows = tdad_database_read_rows (db);
  return tdad_database_close (db, error) ? g_steal_pointer (&rows) : NULL;
}

void
tdad_history_mark_flaky (const char *home, const char *key, GPtrArray *titles)
{
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_WRITE);

  for (guint i = 0; i < titles->len; i++)
    tdad_database_run (
        db,
        "UPDATE tests SET n_flakes = n_flakes + 1, n_runs = n_runs + 1, n_steady = 0,"
        " is_current = 1 WHERE feature = " FEATURE_NAMED " AND title = ?",
        "ss", key, titles->pdata[i]);
  tdad_database_close (db, NULL);
}

void
tdad_history_forgive_flakes (const char *home, const char *key)
{
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_WRITE);

  tdad_database_run (db, "UPDATE tests SET n_flakes = 0 WHERE feature = " FEATURE_NAMED, "s", key);
  tdad_database_close (db, NULL);
}
