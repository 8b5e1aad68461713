#include "store/history/tdad-history-schema.h"

#include "graph/tdad-graph.h"
#include "store/tdad-store-files.h"

/* Times are milliseconds since 1970. */
static const char tables[] =
    /* A moved feature keeps its number, under both keys, so that an undo finds it too. */
    "CREATE TABLE names (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT UNIQUE, feature INTEGER);"

    /* One start of the test runner. `edits` is JSON: the files that differed from the commit. */
    "CREATE TABLE checks (id INTEGER PRIMARY KEY, at INTEGER, commit_id TEXT, edits TEXT,"
    "  log TEXT, is_inferred INTEGER NOT NULL DEFAULT 0);"

    /* One feature in a check. It counts if it ran on the user's branch or in their checkout. */
    "CREATE TABLE runs (id INTEGER PRIMARY KEY, check_id INTEGER, feature INTEGER, state TEXT,"
    "  reason TEXT, fingerprint TEXT, is_complete INTEGER, n_passed INTEGER, n_failed INTEGER,"
    "  counts INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX runs_by_source ON runs (feature, fingerprint) WHERE counts AND is_complete;"

    "CREATE TABLE results (test INTEGER, run INTEGER, outcome TEXT, ms INTEGER, error TEXT,"
    "  PRIMARY KEY (run, test)) WITHOUT ROWID;"

    /* What the runs that count add up to, so that no report reads every result. `bad_check` is
     * where its present failure began. */
    "CREATE TABLE tests (id INTEGER PRIMARY KEY, feature INTEGER, title TEXT, added_at INTEGER,"
    "  is_generated INTEGER NOT NULL DEFAULT 0, is_current INTEGER NOT NULL DEFAULT 0,"
    "  good_check INTEGER, bad_check INTEGER, last_run INTEGER,"
    "  n_runs INTEGER NOT NULL DEFAULT 0, n_passes INTEGER NOT NULL DEFAULT 0,"
    "  passing_ms INTEGER NOT NULL DEFAULT 0, n_flakes INTEGER NOT NULL DEFAULT 0,"
    "  n_steady INTEGER NOT NULL DEFAULT 0, UNIQUE (feature, title));"

    "CREATE TABLE states (id INTEGER PRIMARY KEY, at INTEGER, feature INTEGER, state TEXT);"
    "CREATE INDEX states_by_feature ON states (feature);"

    /* `flight` is the event with which its run of Auto-Pilot began. */
    "CREATE TABLE steps (id INTEGER PRIMARY KEY, flight INTEGER, feature INTEGER, step TEXT,"
    "  attempt INTEGER, agent TEXT, began_at INTEGER, ended_at INTEGER, outcome TEXT,"
    "  input_tokens INTEGER, output_tokens INTEGER, cost_usd REAL, log TEXT);"

    "CREATE TABLE events (id INTEGER PRIMARY KEY, at INTEGER, kind TEXT, feature INTEGER,"
    "  subject TEXT, text TEXT, commit_id TEXT, log TEXT);";

static const char additions[] =
    /* `files` has one on each line. */
    "ALTER TABLE steps ADD COLUMN notes TEXT;"
    "ALTER TABLE steps ADD COLUMN phase TEXT;"
    "ALTER TABLE steps ADD COLUMN result TEXT;"
    "ALTER TABLE steps ADD COLUMN files TEXT;"
    "CREATE INDEX steps_by_feature ON steps (feature, began_at);"
    "CREATE INDEX events_by_feature ON events (feature, at);"

    /* The notes that a reviewer was shown. A landing by hand has only its event. */
    "CREATE TABLE landings (event INTEGER PRIMARY KEY, notes TEXT);"

    /* How the last run ended. It has one row at most. */
    "CREATE TABLE summary (at INTEGER, text TEXT);";

static const TdadSchema schema = { TDAD_HISTORY_FILE, tables, additions };

TdadDatabase *
tdad_history_open (const char *home, TdadAccess access)
{
  return tdad_database_open (home, &schema, access);
}

gint64
tdad_history_enter_feature (TdadDatabase *db, const char *key)
{
  if (key == NULL || key[0] == '\0')
    return 0;
  tdad_database_run (db, "SELECT " FEATURE_NAMED, "s", key);

  gint64 feature = tdad_database_next_int (db);
  if (feature != 0)
    return feature;
  tdad_database_run (db, "INSERT INTO names (key) VALUES (?)", "s", key);
  tdad_database_run (db, "UPDATE names SET feature = id WHERE key = ? RETURNING id", "s", key);
  return tdad_database_next_int (db);
}

TdadDatabase *
tdad_history_open_for (const char *home, GPtrArray *features)
{
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_READ);

  tdad_database_run (db, "SELECT count(*) FROM sqlite_master WHERE name = 'pruned_days'", "");
  if (tdad_database_next_int (db) == 0)
    tdad_database_run (db, "CREATE TEMP TABLE " PRUNED_DAYS_TABLE, "");
  tdad_database_run (db, "CREATE TEMP TABLE live (feature INTEGER PRIMARY KEY, key TEXT)", "");
  for (guint i = 0; i < features->len; i++)
    tdad_database_run (db,
                       "INSERT OR IGNORE INTO live SELECT feature, key FROM names WHERE key = ?",
                       "s", ((TdadNode *)features->pdata[i])->key);
  return db;
}
