#include "store/history/tdad-history-turns.h"

#include "graph/tdad-graph.h"
#include "store/history/tdad-history-schema.h"

static int
get_place (GHashTable *places, gconstpointer feature)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (places, (*(TdadNode *const *)feature)->key));
}

static int
compare_places (gconstpointer a, gconstpointer b, gpointer places)
{
  return get_place (places, a) - get_place (places, b);
}

void
tdad_history_sort_longest_ago (const char *home, const char *step, GPtrArray *features)
{
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  TdadDatabase *db = tdad_history_open_for (home, features);

  tdad_database_run (db,
                     "SELECT key FROM steps JOIN live USING (feature) WHERE step = ? GROUP BY key "
                     "ORDER BY max(id)",
                     "s", step);
  for (int place = 1; tdad_database_next (db); place++)
    g_hash_table_insert (places, g_strdup (tdad_database_get_text (db, 0)),
                         GINT_TO_POINTER (place));
  tdad_database_close (db, NULL);
  g_ptr_array_sort_with_data (features, compare_places, places);
}
