#include "store/tdad-store-messages.h"

#include "base/tdad-folders.h"
#include "store/tdad-database.h"

static const TdadSchema schema = {
  TDAD_STATE_FOLDER "/messages.db",
  .tables = "CREATE TABLE messages (key TEXT PRIMARY KEY NOT NULL, work TEXT NOT NULL, text TEXT "
            "NOT NULL);",
};

gboolean
tdad_store_write_message (const char *root, const char *key, const char *work, const char *message,
                          GError **error)
{
  TdadDatabase *db = tdad_database_open (root, &schema, TDAD_ACCESS_WRITE);

  tdad_database_run (db, "INSERT OR REPLACE INTO messages VALUES (?, ?, ?)", "sss", key, work,
                     message);
  return tdad_database_close (db, error);
}

char *
tdad_store_read_message (const char *root, const char *work)
{
  TdadDatabase *db = tdad_database_open (root, &schema, TDAD_ACCESS_READ);

  tdad_database_run (db, "SELECT text FROM messages WHERE work = ?", "s", work);

  char *message = tdad_database_next (db) ? g_strdup (tdad_database_get_text (db, 0)) : NULL;
  tdad_database_close (db, NULL);
  return message;
}
