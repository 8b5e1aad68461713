#include "store/history/tdad-history.h"

#include "base/tdad-file.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "process/tdad-run-lock.h"
#include "store/history/tdad-history-schema.h"

#define MAX_TEXT_CHARS 2000
#define MAX_FILES 200

static const char *const kind_ids[] = {
  [TDAD_HISTORY_AUTOPILOT_STARTED] = "autopilot-started",
  [TDAD_HISTORY_AUTOPILOT_ENDED] = "autopilot-ended",
  [TDAD_HISTORY_TAMPERING] = "tampering",
  [TDAD_HISTORY_APPROVED] = "approved",
  [TDAD_HISTORY_REJECTED] = "rejected",
  [TDAD_HISTORY_LANDED] = "landed",
  [TDAD_HISTORY_REFACTOR_PROPOSED] = "refactor-proposed",
  [TDAD_HISTORY_REFACTOR_REFUSED] = "refactor-refused",
  [TDAD_HISTORY_REFACTOR_ACCEPTED] = "refactor-accepted",
  [TDAD_HISTORY_REFACTOR_REJECTED] = "refactor-rejected",
  [TDAD_HISTORY_CHALLENGE_PASSED] = "challenge-passed",
  [TDAD_HISTORY_CHALLENGE_CAUGHT] = "challenge-caught",
  [TDAD_HISTORY_CHALLENGE_VOID] = "challenge-void",
  [TDAD_HISTORY_ASKED] = "asked",
  [TDAD_HISTORY_SENT_BACK] = "sent-back",
  [TDAD_HISTORY_MESSAGE] = "message",
  [TDAD_HISTORY_CHANGE_REQUESTED] = "change-requested",
  [TDAD_HISTORY_RESET] = "reset",
  [TDAD_HISTORY_REVERTED] = "reverted",
};

const char *
tdad_history_kind_get_id (TdadHistoryKind kind)
{
  return kind_ids[kind];
}

/* NULL for a blank @text. */
static char *
dup_stored_text (const char *text)
{
  if (tdad_text_is_blank (text))
    return NULL;
  return tdad_reason_is_coded (text) ? g_strdup (text) : tdad_text_to_line (text, MAX_TEXT_CHARS);
}

gint64
tdad_history_now (void)
{
  return g_get_real_time () / 1000;
}

void
tdad_history_add_event (const char *home, const TdadHistoryEvent *event)
{
  g_autofree char *text = dup_stored_text (event->text);
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_WRITE);
  gint64 feature = tdad_history_enter_feature (db, event->key);

  tdad_database_run (db, "INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", "lslssss",
                     tdad_history_now (), tdad_history_kind_get_id (event->kind), feature,
                     event->subject, text, event->commit, event->log_file);
  tdad_database_close (db, NULL);
}

void
tdad_history_add_decision (const char *home, const char *key, const char *subject, TdadReply reply,
                           const char *note)
{
  TdadHistoryKind kind
      = reply == TDAD_REPLY_APPROVE ? TDAD_HISTORY_APPROVED : TDAD_HISTORY_REJECTED;

  tdad_history_add_event (home, &(TdadHistoryEvent){ kind, key, note, .subject = subject });
}

void
tdad_history_add_step (const char *home, const TdadHistoryStep *step)
{
  /* A run that was killed has no event for its end. */
  gboolean is_in_flight = tdad_run_lock_is_held (home);
  g_autofree char *notes = dup_stored_text (step->notes);
  g_autofree char *result = dup_stored_text (step->result);
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_WRITE);
  gint64 feature = tdad_history_enter_feature (db, step->key);

  tdad_database_run (
      db,
      "INSERT INTO steps VALUES (NULL,"
      " (SELECT iif(?12 AND kind = 'autopilot-started', id, NULL) FROM events"
      "  WHERE kind LIKE 'autopilot-%' ORDER BY id DESC LIMIT 1),"
      " ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10,"
      " coalesce(?11, (SELECT iif(at >= ?5, log, NULL) FROM runs JOIN checks c ON c.id = check_id"
      "  WHERE feature = ?1 ORDER BY runs.id DESC LIMIT 1)), ?13, ?14, ?15, NULL)",
      "lsisllslldsisss", feature, step->step, step->attempt, step->agent, step->began_at,
      step->ended_at, step->outcome, step->input_tokens, step->output_tokens, step->cost_usd,
      step->log_file, is_in_flight, notes, step->phase, result);
  tdad_database_close (db, NULL);
}

void
tdad_history_describe_step (const char *home, const char *key, const char *log_file,
                            const char *const *files, const char *result)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *stored_result = dup_stored_text (result);

  for (guint i = 0; files != NULL && files[i] != NULL && i < MAX_FILES; i++) {
    g_autofree char *name = tdad_text_to_line (files[i], MAX_TEXT_CHARS);

    g_string_append_printf (names, "%s%s", i > 0 ? "\n" : "", name);
  }

  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_WRITE);
  tdad_database_run (db,
                     "UPDATE steps SET files = nullif(?, ''), result = ? WHERE id ="
                     " (SELECT max(id) FROM steps WHERE log = ? AND feature = " FEATURE_NAMED ")",
                     "ssss", names->str, stored_result, log_file, key);
  tdad_database_close (db, NULL);
}

void
tdad_history_add_states (const char *home, const TdadHistoryState *states, guint count)
{
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_WRITE);
  gint64 now = tdad_history_now ();

  for (guint i = 0; i < count; i++) {
    gint64 feature = tdad_history_enter_feature (db, states[i].key);

    /* A feature that is reset has no tests any more. */
    if (states[i].state == TDAD_STATE_PENDING)
      tdad_database_run (db, "UPDATE tests SET is_current = 0 WHERE feature = ?", "l", feature);
    tdad_database_run (db,
                       "INSERT INTO states SELECT NULL, ?1, ?2, ?3 WHERE ?3 IS NOT"
                       " (SELECT state FROM states WHERE feature = ?2 ORDER BY id DESC LIMIT 1)",
                       "lls", now, feature, tdad_state_get_id (states[i].state));
  }
  tdad_database_close (db, NULL);
}

void
tdad_history_add_generated (const char *home, const char *key, const char *const *titles)
{
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_WRITE);
  gint64 feature = tdad_history_enter_feature (db, key);

  /* A test that has run on the user's branch before has `added_at`, and is not this agent's work.
   */
  for (guint i = 0; titles != NULL && titles[i] != NULL; i++)
    tdad_database_run (db,
                       "UPDATE tests SET is_generated = 1, added_at = ?"
                       " WHERE feature = ? AND title = ? AND added_at IS NULL",
                       "lls", tdad_history_now (), feature, titles[i]);
  tdad_database_close (db, NULL);
}

gboolean
tdad_history_share (const char *home, const char *from, const char *to, GError **error)
{
  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_WRITE);

  tdad_database_run (db, "INSERT OR REPLACE INTO names (key, feature) VALUES (?, ?)", "sl", to,
                     tdad_history_enter_feature (db, from));
  return tdad_database_close (db, error);
}

gboolean
tdad_history_forget (const char *home, GPtrArray *keys, GError **error)
{
  if (!tdad_file_exists (home, TDAD_HISTORY_FILE))
    return TRUE;

  TdadDatabase *db = tdad_history_open (home, TDAD_ACCESS_WRITE);
  for (guint i = 0; i < keys->len; i++)
    tdad_database_run (db, "DELETE FROM names WHERE key = ?", "s", keys->pdata[i]);
  return tdad_database_close (db, error);
}

gboolean
tdad_history_check (const char *home, GError **error)
{
  return tdad_database_close (tdad_history_open (home, TDAD_ACCESS_READ), error);
}
