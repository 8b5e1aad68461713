#include "store/history/tdad-history-figures.h"

#include "base/tdad-json.h"
#include "base/tdad-reason.h"
#include "project/tdad-step.h"
#include "store/history/tdad-history-periods.h"
#include "store/history/tdad-history-schema.h"

#define MAX_SLOWEST "10"
#define MAX_EVENTS "30"
#define MAX_CATCHES "50"

static const char *const total_names[] = {
  "runs",           "results",  "passed",     "failed",    "tests",
  "testsGenerated", "landings", "tamperings", "decisions", "agentSteps",
  "agentSeconds",   "costUsd",  NULL,
};

static const char totals_query[]
    = "SELECT * FROM"
      " (SELECT total(n_runs), total(n_passed + n_failed), total(n_passed), total(n_failed) FROM"
      "  (SELECT 1 AS n_runs, n_passed, n_failed FROM runs UNION ALL"
      "   SELECT n_runs, n_passed, n_failed + n_failed_in_jobs FROM pruned_days)),"
      " (SELECT total(is_current), total(is_generated) FROM tests JOIN live USING (feature)),"
      " (SELECT total(kind = 'landed'), total(kind = 'tampering'),"
      "  total(kind IN ('approved', 'rejected')) FROM events),"
      " (SELECT count(*), round(total(ended_at - began_at) / 1000, 1), round(total(cost_usd), 4)"
      "  FROM steps WHERE agent NOT NULL)";

static const char *const refactor_names[] = { "proposed", "accepted", "rejected", "refused", NULL };

static const char refactors_query[]
    = "SELECT total(kind = 'refactor-proposed'), total(kind = 'refactor-accepted'),"
      " total(kind = 'refactor-rejected'), total(kind = 'refactor-refused') FROM events";

static const char *const challenge_names[] = {
  "passed", "caught", "void", "steps", "seconds", "inputTokens", "outputTokens", "costUsd", NULL,
};

static const char challenges_query[]
    = "SELECT * FROM"
      " (SELECT total(kind = 'challenge-passed'), total(kind = 'challenge-caught'),"
      "  total(kind = 'challenge-void') FROM events),"
      " (SELECT count(*), round(total(ended_at - began_at) / 1000, 1), total(input_tokens),"
      "  total(output_tokens), round(total(cost_usd), 4)"
      "  FROM steps WHERE agent NOT NULL AND step = 'challenge')";

static const char catches_query[]
    = "SELECT at / 1000 AS at, key AS feature, text AS tests FROM events JOIN live USING (feature)"
      " WHERE kind = 'challenge-caught' ORDER BY events.id DESC LIMIT " MAX_CATCHES;

static const char agents_query[]
    = "SELECT agent, count(*) AS steps, round(total(ended_at - began_at) / 1000, 1) AS seconds,"
      " sum(input_tokens) AS inputTokens, sum(output_tokens) AS outputTokens,"
      " round(total(cost_usd), 4) AS costUsd"
      " FROM steps WHERE agent NOT NULL GROUP BY agent ORDER BY seconds DESC, agent";

#define COUNT_STEP(value, name, id, ...) ", sum(step = '" id "') AS \"" id "\""
#define STEP_COUNTS TDAD_FEATURE_STEPS (COUNT_STEP)

/* A step that was stopped, or met a usage limit, is no attempt. */
static const char attempts_query[]
    = "SELECT key AS feature" STEP_COUNTS " FROM steps JOIN live USING (feature)"
      " WHERE agent NOT NULL"
      " AND outcome NOT IN ('stopped', 'limited', 'no-credit', 'not-logged-in')"
      " GROUP BY key ORDER BY count(*) DESC, key";

/* Passes only, since a failure often takes as long as its timeout. */
static const char slowest_query[]
    = "SELECT key AS feature, title AS test, passing_ms / n_passes AS ms"
      " FROM tests JOIN live USING (feature) WHERE is_current AND n_passes > 0"
      " ORDER BY ms DESC, tests.id LIMIT " MAX_SLOWEST;

static const char events_query[]
    = "SELECT at / 1000 AS at, kind, key AS feature, subject, text, commit_id AS 'commit', log,"
      " passed, failed FROM ("
      " SELECT * FROM (SELECT at, kind, feature, subject, text, commit_id, log, NULL AS passed,"
      "  NULL AS failed FROM events WHERE kind IN ('tampering', 'approved', 'rejected', 'landed')"
      "  OR kind LIKE 'refactor-%' OR kind LIKE 'challenge-%' ORDER BY id DESC"
      "  LIMIT " MAX_EVENTS ")"
      " UNION ALL SELECT * FROM (SELECT ended_at, 'step', feature, step, agent, NULL, log, NULL,"
      "  NULL FROM steps WHERE agent NOT NULL ORDER BY id DESC LIMIT " MAX_EVENTS ")"
      " UNION ALL SELECT at, 'run', iif(count(*) = 1, feature, 0), NULL, NULL, commit_id, log,"
      "  sum(n_passed), sum(n_failed) FROM runs JOIN checks ON checks.id = check_id"
      "  WHERE check_id > (SELECT max(id) FROM checks) - " MAX_EVENTS " GROUP BY check_id"
      " ) AS recent LEFT JOIN live USING (feature) ORDER BY recent.at DESC LIMIT " MAX_EVENTS;

static const char flight_query[]
    = "SELECT key AS feature, step, attempt, agent, began_at / 1000.0 AS beganAt,"
      " ended_at / 1000.0 AS endedAt, outcome, cost_usd AS costUsd, log"
      " FROM steps JOIN live USING (feature) WHERE flight ="
      " (SELECT max(flight) FROM steps JOIN live USING (feature)) ORDER BY began_at, steps.id";

/* With no history there is no row, and all are 0. */
static void
add_sums (JsonObject *sums, TdadDatabase *db, const char *query, const char *const *names)
{
  tdad_database_run (db, query, "");

  gboolean has_row = tdad_database_next (db);
  for (int i = 0; names[i] != NULL; i++)
    json_object_set_double_member (sums, names[i], has_row ? tdad_database_get_double (db, i) : 0);
}

static JsonArray *
read_table (TdadDatabase *db, const char *query)
{
  tdad_database_run (db, query, "");
  return tdad_database_read_rows (db);
}

/* The same, for a query whose @column has reasons. */
static JsonArray *
read_worded_table (TdadDatabase *db, const char *query, const char *column)
{
  JsonArray *rows = read_table (db, query);

  for (guint i = 0; i < tdad_json_length (rows); i++) {
    JsonObject *row = tdad_json_object_at (rows, i);
    g_autofree char *text = tdad_reason_word (tdad_json_get_string (row, column));

    json_object_set_string_member (row, column, text);
  }
  return rows;
}

static void
add_challenges (JsonObject *challenges, TdadDatabase *db)
{
  add_sums (challenges, db, challenges_query, challenge_names);
  json_object_set_array_member (challenges, "catches",
                                read_worded_table (db, catches_query, "tests"));
}

static void
add_flight (JsonObject *report, TdadDatabase *db)
{
  g_autoptr (JsonArray) steps = read_table (db, flight_query);
  g_autoptr (GHashTable) lanes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  double ended_at = 0;

  if (tdad_json_length (steps) == 0) {
    json_object_set_null_member (report, "autopilot");
    return;
  }

  JsonObject *flight = tdad_json_ensure_object (report, "autopilot");
  json_object_set_member (flight, "beganAt",
                          json_object_dup_member (tdad_json_object_at (steps, 0), "beganAt"));
  for (guint i = 0; i < tdad_json_length (steps); i++) {
    JsonObject *step = tdad_json_object_at (steps, i);
    const char *key = tdad_json_get_string (step, "feature");
    JsonObject *job = g_hash_table_lookup (lanes, key);

    if (job == NULL) {
      job = tdad_json_append_object (tdad_json_ensure_array (flight, "jobs"));
      json_object_set_string_member (job, "feature", key);
      g_hash_table_insert (lanes, g_strdup (key), job);
    }
    json_object_remove_member (step, "feature");
    json_array_add_object_element (tdad_json_ensure_array (job, "steps"), json_object_ref (step));
    ended_at = MAX (ended_at, tdad_json_get_number (step, "endedAt", 0));
  }
  json_object_set_double_member (flight, "endedAt", ended_at);
}

gboolean
tdad_history_add_figures (JsonObject *report, const char *home, GPtrArray *features, GError **error)
{
  TdadDatabase *db = tdad_history_open_for (home, features);

  add_sums (tdad_json_ensure_object (report, "totals"), db, totals_query, total_names);
  add_sums (tdad_json_ensure_object (report, "refactors"), db, refactors_query, refactor_names);
  add_challenges (tdad_json_ensure_object (report, "challenges"), db);
  json_object_set_array_member (report, "agents", read_table (db, agents_query));
  json_object_set_array_member (report, "attempts", read_table (db, attempts_query));
  json_object_set_array_member (report, "slowest", read_table (db, slowest_query));
  tdad_history_add_periods (report, db, features->len);
  add_flight (report, db);
  json_object_set_array_member (report, "events", read_worded_table (db, events_query, "text"));
  return tdad_database_close (db, error);
}
