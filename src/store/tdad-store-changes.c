#include "store/tdad-store-changes.h"

#include "graph/tdad-graph.h"
#include "store/history/tdad-history.h"
#include "store/tdad-database.h"

gboolean
tdad_store_add_change (const char *root, const char *key, const char *text, const char *description,
                       GError **error)
{
  TdadDatabase *db = tdad_database_open_to_write (root);

  tdad_database_ensure_feature (db, key);
  tdad_database_run (db,
                     "UPDATE features SET change = coalesce(change || char(10, 10), '') || ?,"
                     " built_from = ? WHERE key = ?",
                     "sss", text, description, key);
  if (!tdad_database_close (db, error))
    return FALSE;
  tdad_history_add_event (root,
                          &(TdadHistoryEvent){ TDAD_HISTORY_CHANGE_REQUESTED, key, .text = text });
  return TRUE;
}

gboolean
tdad_store_drop_change (const char *root, const char *key, const char *text, GError **error)
{
  TdadDatabase *db = tdad_database_open_to_write (root);

  tdad_database_run (db,
                     "UPDATE features SET change = nullif(substr(change, length(?1) + 3), '')"
                     " WHERE key = ? AND substr(change, 1, length(?1)) = ?1",
                     "ss", text, key);
  return tdad_database_close (db, error);
}

gboolean
tdad_store_write_built_from (const char *root, const char *key, const char *description,
                             GError **error)
{
  TdadDatabase *db = tdad_database_open_to_write (root);

  tdad_database_run (db, "UPDATE features SET built_from = ? WHERE key = ?", "ss", description,
                     key);
  return tdad_database_close (db, error);
}

gboolean
tdad_store_note_built (const char *root, GPtrArray *features, GError **error)
{
  if (features->len == 0)
    return TRUE;

  TdadDatabase *db = tdad_database_open_to_write (root);
  for (guint i = 0; i < features->len; i++) {
    const TdadNode *feature = features->pdata[i];

    tdad_database_run (db,
                       "UPDATE features SET built_from = ? WHERE key = ? AND built_from IS NULL",
                       "ss", feature->description, feature->key);
  }
  return tdad_database_close (db, error);
}
