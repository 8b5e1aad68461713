#include "store/history/tdad-history-efforts.h"

#include "store/history/tdad-history-schema.h"

GHashTable *
tdad_history_read_efforts (const char *home, GError **error)
{
  g_autoptr (GHashTable) efforts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_READ);

  tdad_database_run (db,
                     "SELECT key, max(at) / 1000, total(cost_usd) FROM names JOIN"
                     " (SELECT feature, at, 0 AS cost_usd FROM states"
                     "  UNION ALL SELECT feature, ended_at, cost_usd FROM steps) USING (feature)"
                     " WHERE key NOT NULL GROUP BY key",
                     "");
  while (tdad_database_next (db)) {
    TdadEffort effort = { tdad_database_get_int (db, 1), tdad_database_get_double (db, 2) };

    g_hash_table_insert (efforts, g_strdup (tdad_database_get_text (db, 0)),
                         g_memdup2 (&effort, sizeof effort));
  }
  return tdad_database_close (db, error) ? g_steal_pointer (&efforts) : NULL;
}
