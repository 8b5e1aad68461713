#include "proof/tdad-store.h"

#include "base/tdad-json.h"
#include "proof/tdad-database.h"

static void
free_record (gpointer data)
{
  TdadRecord *record = data;

  g_free (record->reason);
  g_free (record->activity_detail);
  g_free (record);
}

GHashTable *
tdad_store_read_records (const char *root, GError **error)
{
  g_autoptr (GHashTable) records
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_record);
  TdadDatabase *db = tdad_database_open_to_read (root);

  tdad_database_run (db,
                     "SELECT key, state, reason, n_tests, n_passed, seen_red, activity,"
                     " activity_detail FROM features WHERE key IS NOT NULL",
                     "");
  while (tdad_database_next (db)) {
    TdadRecord *record = g_new0 (TdadRecord, 1);

    record->state = tdad_state_from_id (tdad_database_get_text (db, 1));
    record->reason = g_strdup (tdad_database_get_text (db, 2));
    record->n_tests = tdad_database_get_int (db, 3);
    record->n_passed = tdad_database_get_int (db, 4);
    record->seen_red = tdad_database_get_int (db, 5);
    record->activity = tdad_activity_from_id (tdad_database_get_text (db, 6));
    record->activity_detail = g_strdup (tdad_database_get_text (db, 7));
    g_hash_table_insert (records, g_strdup (tdad_database_get_text (db, 0)), record);
  }
  return tdad_database_close (db, error) ? g_steal_pointer (&records) : NULL;
}

static void
ensure_row (TdadDatabase *db, const char *key)
{
  tdad_database_run (db, "INSERT OR IGNORE INTO features (key) VALUES (?)", "s", key);
}

gboolean
tdad_store_write_run (const char *root, const char *key, const TdadVerdict *verdict,
                      const TdadResult *result, GError **error)
{
  g_autoptr (JsonObject) json = tdad_result_to_json (result);
  g_autofree char *text = tdad_json_format (json);
  gboolean failed_in_app
      = result->end == TDAD_RUN_APP_BROKEN
        || (result->end == TDAD_RUN_COMPLETE && tdad_result_count (result, TDAD_TEST_FAILED) > 0);
  TdadDatabase *db = tdad_database_open_to_write (root);

  ensure_row (db, key);
  tdad_database_run (db,
                     "UPDATE features SET state = ?, reason = ?, n_tests = ?, n_passed = ?,"
                     " seen_red = seen_red OR ?, result = ? WHERE key = ?",
                     "ssiiiss", tdad_state_get_id (verdict->state), verdict->reason,
                     result->tests->len, tdad_result_count (result, TDAD_TEST_PASSED),
                     failed_in_app, text, key);
  if (verdict->state == TDAD_STATE_GREEN)
    tdad_database_run (db,
                       "UPDATE features SET activity = NULL, activity_detail = NULL"
                       " WHERE key = ? AND activity = 'needs-you'",
                       "s", key);
  return tdad_database_close (db, error);
}

static JsonObject *
read_json (const char *root, const char *sql, const char *key, GError **error)
{
  TdadDatabase *db = tdad_database_open_to_read (root);
  g_autoptr (JsonObject) json = NULL;

  tdad_database_run (db, sql, "s", key);
  if (tdad_database_next (db) && tdad_database_get_text (db, 0) != NULL)
    json = tdad_json_parse (tdad_database_get_text (db, 0), NULL);
  return tdad_database_close (db, error) ? g_steal_pointer (&json) : NULL;
}

TdadResult *
tdad_store_read_result (const char *root, const char *key, GError **error)
{
  g_autoptr (JsonObject) json
      = read_json (root, "SELECT result FROM features WHERE key = ?", key, error);

  return json != NULL ? tdad_result_from_json (json) : NULL;
}

static void
set_activity (TdadDatabase *db, const char *key, TdadActivity activity, const char *detail)
{
  ensure_row (db, key);
  tdad_database_run (db, "UPDATE features SET activity = ?, activity_detail = ? WHERE key = ?",
                     "sss", tdad_activity_get_id (activity), detail, key);
}

gboolean
tdad_store_write_activity (const char *root, const char *key, TdadActivity activity,
                           const char *detail, GError **error)
{
  TdadDatabase *db = tdad_database_open_to_write (root);

  set_activity (db, key, activity, detail);
  return tdad_database_close (db, error);
}

gboolean
tdad_store_write_queue (const char *root, GPtrArray *keys, GError **error)
{
  TdadDatabase *db = tdad_database_open_to_write (root);

  tdad_database_run (db,
                     "UPDATE features SET activity = NULL, activity_detail = NULL"
                     " WHERE activity <> 'needs-you'",
                     "");
  for (guint i = 0; i < keys->len; i++)
    set_activity (db, keys->pdata[i], TDAD_ACTIVITY_QUEUED, NULL);
  return tdad_database_close (db, error);
}

JsonObject *
tdad_store_read_job (const char *root, const char *key, GError **error)
{
  return read_json (root, "SELECT job FROM features WHERE key = ?", key, error);
}

gboolean
tdad_store_write_job (const char *root, const char *key, JsonObject *job, GError **error)
{
  g_autofree char *text = job != NULL ? tdad_json_format (job) : NULL;
  TdadDatabase *db = tdad_database_open_to_write (root);

  ensure_row (db, key);
  tdad_database_run (db, "UPDATE features SET job = ? WHERE key = ?", "ss", text, key);
  return tdad_database_close (db, error);
}

gboolean
tdad_store_forget (const char *root, GPtrArray *keys, GError **error)
{
  TdadDatabase *db = tdad_database_open_to_write (root);

  for (guint i = 0; i < keys->len; i++)
    tdad_database_run (db, "DELETE FROM features WHERE key = ?", "s", keys->pdata[i]);
  return tdad_database_close (db, error);
}
