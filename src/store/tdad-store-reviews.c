#include "store/tdad-store-reviews.h"

#include "base/tdad-folders.h"
#include "store/tdad-database.h"

static const TdadSchema schema = {
  TDAD_STATE_FOLDER "/reviews.db",
  .tables = "CREATE TABLE seen (id TEXT PRIMARY KEY NOT NULL, at INTEGER NOT NULL);"
            "CREATE TABLE texts (work TEXT NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL,"
            "  PRIMARY KEY (work, kind));",
};

static const char *const kind_ids[] = {
  [TDAD_REVIEW_TEXT_DRAFT] = "draft",
  [TDAD_REVIEW_TEXT_REVIEWED] = "reviewed",
};

GHashTable *
tdad_store_read_seen (const char *root, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  TdadDatabase *db = tdad_database_open (root, &schema, TDAD_ACCESS_READ);

  tdad_database_run (db, "SELECT id, at FROM seen", "");
  while (tdad_database_next (db)) {
    gint64 at = tdad_database_get_int (db, 1);

    g_hash_table_insert (seen, g_strdup (tdad_database_get_text (db, 0)),
                         g_memdup2 (&at, sizeof at));
  }
  return tdad_database_close (db, error) ? g_steal_pointer (&seen) : NULL;
}

gboolean
tdad_store_write_seen (const char *root, const char *const *ids, gboolean is_seen, GError **error)
{
  TdadDatabase *db = tdad_database_open (root, &schema, TDAD_ACCESS_WRITE);

  for (guint i = 0; ids[i] != NULL; i++)
    tdad_database_run (db,
                       is_seen ? "INSERT OR REPLACE INTO seen VALUES (?, unixepoch())"
                               : "DELETE FROM seen WHERE id = ?",
                       "s", ids[i]);
  return tdad_database_close (db, error);
}

char *
tdad_store_read_review_text (const char *root, const char *work, TdadReviewText kind,
                             GError **error)
{
  TdadDatabase *db = tdad_database_open (root, &schema, TDAD_ACCESS_READ);

  tdad_database_run (db, "SELECT text FROM texts WHERE work = ? AND kind = ?", "ss", work,
                     kind_ids[kind]);

  g_autofree char *text
      = tdad_database_next (db) ? g_strdup (tdad_database_get_text (db, 0)) : NULL;
  return tdad_database_close (db, error) ? g_steal_pointer (&text) : NULL;
}

gboolean
tdad_store_write_review_text (const char *root, const char *work, TdadReviewText kind,
                              const char *text, GError **error)
{
  TdadDatabase *db = tdad_database_open (root, &schema, TDAD_ACCESS_WRITE);

  tdad_database_run (db, "DELETE FROM texts WHERE work = ? AND kind = ?", "ss", work,
                     kind_ids[kind]);
  if (text != NULL)
    tdad_database_run (db, "INSERT INTO texts VALUES (?, ?, ?)", "sss", work, kind_ids[kind], text);
  return tdad_database_close (db, error);
}
