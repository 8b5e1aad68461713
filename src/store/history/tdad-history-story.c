#include "store/history/tdad-history-story.h"

#include "store/history/tdad-history-schema.h"

/* An event that shares its millisecond with the start of a step is what led to that step. */
static const char story_query[]
    = "SELECT 'step', began_at AS at, step, result, log, NULL, outcome, agent, phase, notes, files,"
      " attempt, (ended_at - began_at) / 1000.0, cost_usd, 1 AS is_step, id"
      " FROM steps WHERE feature = " FEATURE_NAMED
      " UNION ALL SELECT kind, at, subject, text, log, commit_id, NULL, NULL, NULL, NULL, NULL,"
      " 0, 0, 0, 0, id FROM events WHERE feature = " FEATURE_NAMED " ORDER BY at, is_step, id";

gboolean
tdad_history_read_story (const char *home, const char *key, TdadHistoryRowFunc func, gpointer data,
                         GError **error)
{
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_READ);

  tdad_database_run (db, story_query, "ss", key, key);
  while (tdad_database_next (db))
    func (data, &(TdadHistoryRow){ .kind = tdad_database_get_text (db, 0),
                                   .at = tdad_database_get_int (db, 1),
                                   .subject = tdad_database_get_text (db, 2),
                                   .text = tdad_database_get_text (db, 3),
                                   .log_file = tdad_database_get_text (db, 4),
                                   .commit = tdad_database_get_text (db, 5),
                                   .outcome = tdad_database_get_text (db, 6),
                                   .agent = tdad_database_get_text (db, 7),
                                   .phase = tdad_database_get_text (db, 8),
                                   .notes = tdad_database_get_text (db, 9),
                                   .files = tdad_database_get_text (db, 10),
                                   .attempt = tdad_database_get_int (db, 11),
                                   .seconds = tdad_database_get_double (db, 12),
                                   .cost_usd = tdad_database_get_double (db, 13) });
  return tdad_database_close (db, error);
}
