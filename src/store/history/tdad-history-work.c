#include "store/history/tdad-history-work.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "store/history/tdad-history-schema.h"
#include "store/history/tdad-history.h"

#define LAST_FLIGHT "(SELECT flight FROM steps WHERE flight NOT NULL ORDER BY id DESC LIMIT 1)"

/* Each makes a table of the features, with the time from which their steps count. */
static const char *const scope_statements[] = {
  [TDAD_WORK_OF_CHANGE]
  = "CREATE TEMP TABLE scope AS SELECT feature, key, coalesce((SELECT max(at) FROM events"
    " WHERE feature = live.feature AND kind IN ('landed', 'refactor-accepted', 'reverted')"
    " AND at < (SELECT max(began_at) FROM steps WHERE feature = live.feature)), 0) AS since"
    " FROM live",
  [TDAD_WORK_OF_LAST_RUN]
  = "CREATE TEMP TABLE scope AS SELECT feature, key,"
    " coalesce((SELECT at FROM events WHERE id = " LAST_FLIGHT "), 0) AS since"
    " FROM (SELECT feature, key FROM live UNION ALL SELECT 0, '')",
};

/* CROSS JOIN makes SQLite look each feature up in the index, and not read the whole history. */
static const char steps_query[]
    = "SELECT key, agent NOT NULL, began_at, ended_at, cost_usd, log, files"
      " FROM scope CROSS JOIN steps USING (feature) WHERE began_at >= since ORDER BY began_at";

static const char tampering_query[]
    = "SELECT DISTINCT key, text FROM scope CROSS JOIN events USING (feature)"
      " WHERE at >= since AND kind = 'tampering' AND text NOT NULL";

/* A killed Auto-Pilot run has no event for its end, so the start of the next run ends it too. */
static const char last_run_query[]
    = "WITH run AS (SELECT id, at, coalesce((SELECT min(id) FROM events AS later"
      "  WHERE later.id > events.id AND kind LIKE 'autopilot-%'), 1 << 62) AS next"
      "  FROM events WHERE id = " LAST_FLIGHT "),"
      " landed AS (SELECT count(*) AS count, coalesce(max(events.at), 0) AS at FROM run, events"
      "  WHERE events.id BETWEEN run.id AND next AND kind = 'landed')"
      " SELECT run.at, max(max(ended_at), landed.at), count, total(cost_usd), next < 1 << 62"
      " FROM run, landed, steps WHERE flight = run.id GROUP BY run.id";

static void
free_work (gpointer data)
{
  TdadWork *work = data;

  g_free (work->log_file);
  g_free (work->put_back);
  g_hash_table_unref (work->files);
  g_free (work);
}

static void
add_step (GHashTable *all, TdadDatabase *db)
{
  const char *key = tdad_database_get_text (db, 0);
  const char *files = tdad_database_get_text (db, 6);
  g_auto (GStrv) names = g_strsplit (files != NULL ? files : "", "\n", -1);
  TdadWork *work = g_hash_table_lookup (all, key);

  if (work == NULL) {
    work = g_new0 (TdadWork, 1);
    work->files = tdad_text_set_new ();
    g_hash_table_insert (all, g_strdup (key), work);
  }
  work->ended_at = tdad_database_get_int (db, 3);
  work->seconds += (double)(work->ended_at - tdad_database_get_int (db, 2)) / 1000;
  work->cost_usd += tdad_database_get_double (db, 4);
  if (tdad_database_get_int (db, 1)) {
    work->n_steps++;
    g_free (work->log_file);
    work->log_file = g_strdup (tdad_database_get_text (db, 5));
  }
  for (char **name = names; *name != NULL; name++)
    g_hash_table_add (work->files, g_strdup (*name));
}

static void
add_tampering (GHashTable *all, TdadDatabase *db)
{
  TdadWork *work = g_hash_table_lookup (all, tdad_database_get_text (db, 0));

  if (work == NULL)
    return;

  g_autofree char *earlier = work->put_back;
  g_autofree char *files = tdad_reason_word (tdad_database_get_text (db, 1));
  work->put_back = earlier != NULL ? g_strjoin (", ", earlier, files, NULL) : g_strdup (files);
}

GHashTable *
tdad_history_read_work (const char *home, GPtrArray *features, TdadWorkScope scope, GError **error)
{
  g_autoptr (GHashTable) all = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_work);
  TdadDatabase *db = tdad_history_open_for (home, features);

  tdad_database_run (db, scope_statements[scope], "");
  tdad_database_run (db, steps_query, "");
  while (tdad_database_next (db))
    add_step (all, db);
  tdad_database_run (db, tampering_query, "");
  while (tdad_database_next (db))
    add_tampering (all, db);
  return tdad_database_close (db, error) ? g_steal_pointer (&all) : NULL;
}

gboolean
tdad_history_read_last_run (const char *home, TdadLastRun *run)
{
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_READ);

  tdad_database_run (db, last_run_query, "");

  gboolean is_found = tdad_database_next (db);
  *run = is_found ? (TdadLastRun){ tdad_database_get_int (db, 0), tdad_database_get_int (db, 1),
                                   tdad_database_get_int (db, 2), tdad_database_get_double (db, 3),
                                   tdad_database_get_int (db, 4) }
                  : (TdadLastRun){ 0 };
  return tdad_database_close (db, NULL) && is_found;
}

void
tdad_history_keep_summary (const char *home, const char *text)
{
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_WRITE);

  tdad_database_run (db, "INSERT OR REPLACE INTO summary (rowid, at, text) VALUES (1, ?, ?)", "ls",
                     tdad_history_now (), text);
  tdad_database_close (db, NULL);
}

char *
tdad_history_read_summary (const char *home, gint64 *at)
{
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_READ);
  char *text = NULL;

  tdad_database_run (db,
                     "SELECT text, at FROM summary WHERE at >= coalesce((SELECT at FROM events"
                     " WHERE feature = 0 AND kind = 'autopilot-started' ORDER BY at DESC), 0)",
                     "");
  if (tdad_database_next (db)) {
    text = g_strdup (tdad_database_get_text (db, 0));
    *at = tdad_database_get_int (db, 1);
  }
  tdad_database_close (db, NULL);
  return text;
}
