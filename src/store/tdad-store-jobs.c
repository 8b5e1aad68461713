#include "store/tdad-store-jobs.h"

#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "store/history/tdad-history.h"
#include "store/tdad-database.h"
#include <glib/gi18n.h>

static void
set_activity (TdadDatabase *db, const char *key, TdadActivity activity, const char *detail)
{
  tdad_database_ensure_feature (db, key);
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

  tdad_database_run (
      db,
      "UPDATE features SET activity = NULL, activity_detail = NULL WHERE activity <> 'needs-you'",
      "");
  for (guint i = 0; i < keys->len; i++)
    set_activity (db, keys->pdata[i], TDAD_ACTIVITY_QUEUED, NULL);
  return tdad_database_close (db, error);
}

gboolean
tdad_store_write_job (const char *root, const char *key, const TdadStoredJob *job, GError **error)
{
  g_autofree char *text = job->job != NULL ? tdad_json_format (job->job) : NULL;
  g_autofree char *notes
      = job->notes != NULL && job->notes->len > 0 ? tdad_notes_format (job->notes) : NULL;
  TdadDatabase *db = tdad_database_open_to_write (root);

  set_activity (db, key, job->activity, job->activity_detail);
  tdad_database_run (db,
                     "UPDATE features SET job = ?, decision = ?, reply = 0, reply_note = NULL, "
                     "draft_spec = ?, draft_tests = ? WHERE key = ?",
                     "sssis", text, tdad_decision_get_id (job->decision), job->draft_spec,
                     job->has_draft_tests, key);
  if (text != NULL)
    tdad_database_run (db,
                       "UPDATE features SET n_fixes = ?, notes = coalesce(?, notes) WHERE key = ?",
                       "iss", job->n_fixes, notes, key);
  return tdad_database_close (db, error);
}

GPtrArray *
tdad_store_list_jobs (const char *root, GError **error)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);
  TdadDatabase *db = tdad_database_open_to_read (root);

  tdad_database_run (db, "SELECT key FROM features WHERE job NOT NULL ORDER BY key", "");
  while (tdad_database_next (db))
    g_ptr_array_add (keys, g_strdup (tdad_database_get_text (db, 0)));
  return tdad_database_close (db, error) ? g_steal_pointer (&keys) : NULL;
}

JsonObject *
tdad_store_read_job (const char *root, const char *key, GError **error)
{
  return tdad_database_read_json (root, "SELECT job FROM features WHERE key = ?", key, error);
}

gboolean
tdad_store_write_reply (const char *root, const char *key, TdadDecision decision, TdadReply reply,
                        const char *note, GError **error)
{
  TdadDatabase *db = tdad_database_open_to_write (root);

  tdad_database_run (
      db,
      "UPDATE features SET reply = ?, reply_note = ?, activity = 'queued', activity_detail = NULL"
      " WHERE key = ? AND decision = ? AND reply = 0 RETURNING key",
      "isss", reply, note, key, tdad_decision_get_id (decision));

  gboolean was_open = tdad_database_next (db);
  if (!tdad_database_close (db, error))
    return FALSE;
  if (!was_open)
    return tdad_fail_invalid (error, _("“%s” is no longer waiting for that answer"), key);
  tdad_history_add_decision (root, key, tdad_decision_get_id (decision), reply, note);
  return TRUE;
}

gboolean
tdad_store_check_not_drafted (const char *root, const char *key, GError **error)
{
  g_autoptr (TdadRecord) record = tdad_store_read_record (root, key, NULL);

  return record == NULL || (record->draft_spec == NULL && !record->has_draft_tests)
         || tdad_fail_invalid (error, "%s",
                               _("its files are on Auto-Pilot's branch; `tdad take-over` brings "
                                 "them into your checkout"));
}

gboolean
tdad_store_update_job (const char *root, const char *key, JsonObject *job, GError **error)
{
  g_autofree char *text = tdad_json_format (job);
  TdadDatabase *db = tdad_database_open_to_write (root);

  tdad_database_run (db, "UPDATE features SET job = ? WHERE key = ?", "ss", text, key);
  return tdad_database_close (db, error);
}

gboolean
tdad_store_write_draft_spec (const char *root, const char *key, const char *spec, GError **error)
{
  TdadDatabase *db = tdad_database_open_to_write (root);

  tdad_database_run (db, "UPDATE features SET draft_spec = ? WHERE key = ?", "ss", spec, key);
  return tdad_database_close (db, error);
}
