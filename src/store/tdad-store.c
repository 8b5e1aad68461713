#include "store/tdad-store.h"

#include "base/tdad-json.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "store/history/tdad-history.h"
#include "store/tdad-database.h"

/* A finished change that waits to land has its flags in its job. */
#define FLAGS "coalesce(iif(json_valid(job), json_extract(job, '$.flags'), NULL), remarks)"

#define SELECT_RECORDS                                                                             \
  "SELECT key, state, reason, fingerprint, n_tests, n_passed, ran_at, seen_red, seen_red_at,"      \
  " proven, landed_in, " FLAGS ", activity, activity_detail, decision, reply, reply_note,"         \
  " job IS NOT NULL, change, built_from, notes, landed_at, n_fixes, draft_spec, draft_tests,"      \
  " iif(json_valid(job), job ->> 'id', NULL) FROM features"

void
tdad_record_free (TdadRecord *self)
{
  g_free (self->reason);
  g_free (self->fingerprint);
  g_free (self->commit);
  g_strfreev (self->flags);
  g_ptr_array_unref (self->notes);
  g_free (self->change);
  g_free (self->built_from);
  g_free (self->activity_detail);
  g_free (self->reply_note);
  g_free (self->draft_spec);
  g_free (self->job_id);
  g_free (self);
}

static TdadRecord *
read_row (TdadDatabase *db)
{
  TdadRecord *record = g_new0 (TdadRecord, 1);
  int column = 1;

  record->state = tdad_state_from_id (tdad_database_get_text (db, column++));
  record->reason = tdad_reason_word (tdad_database_get_text (db, column++));
  record->fingerprint = g_strdup (tdad_database_get_text (db, column++));
  record->n_tests = tdad_database_get_int (db, column++);
  record->n_passed = tdad_database_get_int (db, column++);
  record->ran_at = tdad_database_get_int (db, column++);
  record->seen_red = tdad_database_get_int (db, column++) != 0;
  record->seen_red_at = tdad_database_get_int (db, column++);
  record->is_proven = tdad_database_get_int (db, column++) != 0;
  record->commit = g_strdup (tdad_database_get_text (db, column++));
  record->flags = tdad_reason_word_each (tdad_database_get_text (db, column++));
  record->activity = tdad_activity_from_id (tdad_database_get_text (db, column++));
  record->activity_detail = tdad_reason_word (tdad_database_get_text (db, column++));
  record->decision = tdad_decision_from_id (tdad_database_get_text (db, column++));
  record->reply = (TdadReply)tdad_database_get_int (db, column++);
  record->reply_note = g_strdup (tdad_database_get_text (db, column++));
  record->has_job = tdad_database_get_int (db, column++) != 0;
  record->change = g_strdup (tdad_database_get_text (db, column++));
  record->built_from = g_strdup (tdad_database_get_text (db, column++));
  record->notes = tdad_notes_parse (tdad_database_get_text (db, column++));
  record->landed_at = tdad_database_get_int (db, column++);
  record->n_fixes = tdad_database_get_int (db, column++);
  record->draft_spec = g_strdup (tdad_database_get_text (db, column++));
  record->has_draft_tests = tdad_database_get_int (db, column++) != 0;
  record->job_id = g_strdup (tdad_database_get_text (db, column));
  return record;
}

GHashTable *
tdad_store_read_records (const char *root, GError **error)
{
  g_autoptr (GHashTable) records
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)tdad_record_free);
  TdadDatabase *db = tdad_database_open_to_read (root);

  tdad_database_run (db, SELECT_RECORDS, "");
  while (tdad_database_next (db))
    g_hash_table_insert (records, g_strdup (tdad_database_get_text (db, 0)), read_row (db));
  return tdad_database_close (db, error) ? g_steal_pointer (&records) : NULL;
}

TdadRecord *
tdad_store_read_record (const char *root, const char *key, GError **error)
{
  TdadDatabase *db = tdad_database_open_to_read (root);
  g_autoptr (TdadRecord) record = NULL;

  tdad_database_run (db, SELECT_RECORDS " WHERE key = ?", "s", key);
  if (tdad_database_next (db)) {
    record = read_row (db);
  } else {
    record = g_new0 (TdadRecord, 1);
    record->state = TDAD_STATE_PENDING;
    record->notes = tdad_notes_new ();
    record->flags = tdad_reason_word_each (NULL);
  }
  return tdad_database_close (db, error) ? g_steal_pointer (&record) : NULL;
}

/* A feature without a job asks only for help to get green. Once it is green, the question is
 * dropped. */
static void
settle_if_green (TdadDatabase *db, const char *key)
{
  tdad_database_run (
      db,
      "UPDATE features SET activity = NULL, activity_detail = NULL"
      " WHERE key = ? AND state = 'green' AND activity = 'needs-you' AND job IS NULL",
      "s", key);
}

static void
write_run (TdadDatabase *db, const TdadStoredRun *run)
{
  g_autoptr (JsonObject) json = tdad_result_to_json (run->result);
  g_autofree char *text = tdad_json_format (json);
  gboolean is_red_now = run->seen_red && tdad_result_failed_in_app (run->result);

  tdad_database_ensure_feature (db, run->key);
  tdad_database_run (
      db,
      "UPDATE features SET state = ?1, reason = ?, fingerprint = ?, n_tests = ?, n_passed = ?,"
      " ran_at = unixepoch(), proven = proven OR ?1 = 'green', seen_red = seen_red OR ?,"
      " seen_red_at = iif(? AND NOT (proven AND seen_red), coalesce(seen_red_at, unixepoch()), "
      "seen_red_at),"
      " result = ? WHERE key = ?",
      "sssiiiiss", tdad_state_get_id (run->verdict->state), run->verdict->code, run->fingerprint,
      run->result->tests->len, tdad_result_count (run->result, TDAD_TEST_PASSED), run->seen_red,
      is_red_now, text, run->key);
  settle_if_green (db, run->key);
}

gboolean
tdad_store_write_runs (const char *root, const TdadStoredRun *runs, guint count, GError **error)
{
  if (count == 0)
    return TRUE;

  g_autofree TdadHistoryState *states = g_new (TdadHistoryState, count);
  TdadDatabase *db = tdad_database_open_to_write (root);
  for (guint i = 0; i < count; i++) {
    write_run (db, &runs[i]);
    states[i] = (TdadHistoryState){ runs[i].key, runs[i].verdict->state };
  }
  if (!tdad_database_close (db, error))
    return FALSE;
  tdad_history_add_states (root, states, count);
  return TRUE;
}

TdadResult *
tdad_store_read_result (const char *root, const char *key, GError **error)
{
  g_autoptr (JsonObject) json
      = tdad_database_read_json (root, "SELECT result FROM features WHERE key = ?", key, error);

  return json != NULL ? tdad_result_from_json (json) : NULL;
}

gboolean
tdad_store_write_state (const char *root, const char *key, TdadState state, const char *reason,
                        GError **error)
{
  TdadDatabase *db = tdad_database_open_to_write (root);

  tdad_database_ensure_feature (db, key);
  tdad_database_run (
      db,
      "UPDATE features SET state = ?1, reason = ?, proven = ?1 IN ('green', 'stale') WHERE key = ?",
      "sss", tdad_state_get_id (state), reason, key);
  tdad_database_run (db,
                     "UPDATE features SET activity = NULL, activity_detail = NULL"
                     " WHERE key = ? AND activity = 'needs-you' AND decision IS NULL",
                     "s", key);
  if (state == TDAD_STATE_PENDING)
    tdad_database_run (db,
                       "UPDATE features SET result = NULL, seen_red = 0, seen_red_at = NULL,"
                       " strength = NULL, notes = NULL WHERE key = ?",
                       "s", key);
  if (!tdad_database_close (db, error))
    return FALSE;
  tdad_history_add_states (root, &(TdadHistoryState){ key, state }, 1);
  return TRUE;
}

gboolean
tdad_store_write_landing (const char *root, const char *key, const char *commit,
                          const char *remarks, GError **error)
{
  /* The commit has landed even if the store cannot be written, so the history records it first. */
  tdad_history_add_event (
      root, &(TdadHistoryEvent){ TDAD_HISTORY_LANDED, key, .text = remarks, .commit = commit });

  TdadDatabase *db = tdad_database_open_to_write (root);

  tdad_database_run (db,
                     "UPDATE features SET landed_in = ?, remarks = ?, landed_at = ? WHERE key = ?",
                     "ssds", commit, remarks, (double)g_get_real_time () / 1000, key);
  tdad_database_run (
      db, "UPDATE features SET strength = coalesce(job ->> 'strength', strength) WHERE key = ?",
      "s", key);
  return tdad_database_close (db, error);
}

GHashTable *
tdad_store_read_byproducts (const char *root, GError **error)
{
  g_autoptr (GHashTable) paths = tdad_text_set_new ();
  TdadDatabase *db = tdad_database_open_to_read (root);

  tdad_database_run (db, "SELECT path FROM byproducts", "");
  while (tdad_database_next (db))
    g_hash_table_add (paths, g_strdup (tdad_database_get_text (db, 0)));
  return tdad_database_close (db, error) ? g_steal_pointer (&paths) : NULL;
}

static gboolean
run_for_each_path (const char *root, const char *statement, GPtrArray *paths, GError **error)
{
  if (paths->len == 0)
    return TRUE;

  TdadDatabase *db = tdad_database_open_to_write (root);
  for (guint i = 0; i < paths->len; i++)
    tdad_database_run (db, statement, "s", paths->pdata[i]);
  return tdad_database_close (db, error);
}

gboolean
tdad_store_add_byproducts (const char *root, GPtrArray *paths, GError **error)
{
  return run_for_each_path (root, "INSERT OR IGNORE INTO byproducts VALUES (?)", paths, error);
}

gboolean
tdad_store_remove_byproducts (const char *root, GPtrArray *paths, GError **error)
{
  return run_for_each_path (root, "DELETE FROM byproducts WHERE path = ?", paths, error);
}

gboolean
tdad_store_copy (const char *root, const char *from, const char *to, GError **error)
{
  TdadDatabase *db = tdad_database_open_to_write (root);

  tdad_database_run (db, "DELETE FROM features WHERE key = ?", "s", to);
  tdad_database_run (db, "DELETE FROM seals WHERE key = ?", "s", to);
  tdad_database_run (db, "CREATE TEMP TABLE copy AS SELECT * FROM features WHERE key = ?", "s",
                     from);
  tdad_database_run (db, "UPDATE copy SET key = ?", "s", to);
  tdad_database_run (db, "INSERT INTO features SELECT * FROM copy", "");
  tdad_database_run (
      db, "INSERT INTO seals (key, seal) SELECT ?, seal FROM seals WHERE key = ? ORDER BY rowid",
      "ss", to, from);
  tdad_database_run (db, "DELETE FROM refactors WHERE key = ?", "s", to);
  tdad_database_run (
      db,
      "INSERT INTO refactors SELECT NULL, ?, state, reason, note, obstacle, branch, head,"
      " landed_in, diff FROM refactors WHERE key = ? ORDER BY id",
      "ss", to, from);
  return tdad_database_close (db, error) && tdad_history_share (root, from, to, error);
}

gboolean
tdad_store_forget (const char *root, GPtrArray *keys, GError **error)
{
  TdadDatabase *db = tdad_database_open_to_write (root);

  for (guint i = 0; i < keys->len; i++) {
    tdad_database_run (db, "DELETE FROM features WHERE key = ?", "s", keys->pdata[i]);
    tdad_database_run (db, "DELETE FROM seals WHERE key = ?", "s", keys->pdata[i]);
    tdad_database_run (db, "DELETE FROM refactors WHERE key = ?", "s", keys->pdata[i]);
  }
  return tdad_database_close (db, error) && tdad_history_forget (root, keys, error);
}
