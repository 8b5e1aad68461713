#include "store/history/tdad-history-periods.h"

#include "base/tdad-json.h"
#include "store/tdad-state.h"

#define MAX_PERIODS 40
#define MAX_SPAN 400 /* periods, the empty ones included */
#define HOUR 3600
#define DAY (24 * HOUR)

/* The counts of tests carry over to the next period. The counts of results start at 0 in each. */
typedef enum { PASSED, FAILED, FAILED_IN_JOBS, TESTS, TESTS_GENERATED, N_COUNTS } Count;

static const char *const count_names[N_COUNTS]
    = { "passed", "failed", "failedInJobs", "tests", "testsGenerated" };

/* What one event added. */
typedef struct {
  gint64 at;
  gint64 counts[N_COUNTS];
  int old_state; /* these two are -1 unless a feature changed */
  int new_state;
} Change;

static const char changes_query[]
    = "SELECT at / 1000, sum(n_passed), sum(n_failed * counts), sum(n_failed * NOT counts), 0, 0,"
      " NULL, NULL FROM runs JOIN checks ON checks.id = check_id GROUP BY check_id"
      " UNION ALL SELECT at / 1000, n_passed, n_failed, n_failed_in_jobs, 0, 0, NULL, NULL"
      " FROM pruned_days"
      " UNION ALL SELECT added_at / 1000, 0, 0, 0, count(*), sum(is_generated), NULL, NULL"
      " FROM tests JOIN live USING (feature) WHERE is_current OR is_generated GROUP BY added_at"
      " UNION ALL SELECT at / 1000, 0, 0, 0, 0, 0,"
      " lag(state, 1, 'pending') OVER (PARTITION BY feature ORDER BY id), state"
      " FROM states JOIN live USING (feature) ORDER BY 1";

static int
get_state (TdadDatabase *db, int column)
{
  const char *id = tdad_database_get_text (db, column);

  return id != NULL ? (int)tdad_state_from_id (id) : -1;
}

static GArray *
read_changes (TdadDatabase *db)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (Change));

  tdad_database_run (db, changes_query, "");
  while (tdad_database_next (db)) {
    Change change = { .at = tdad_database_get_int (db, 0),
                      .old_state = get_state (db, N_COUNTS + 1),
                      .new_state = get_state (db, N_COUNTS + 2) };

    for (int i = 0; i < N_COUNTS; i++)
      change.counts[i] = tdad_database_get_int (db, i + 1);
    g_array_append_val (changes, change);
  }
  return changes;
}

/* So that a day begins at the user's midnight. */
static gint64
find_start (GTimeZone *zone, gint64 at, gint64 length)
{
  gint64 offset
      = g_time_zone_get_offset (zone, g_time_zone_find_interval (zone, G_TIME_TYPE_UNIVERSAL, at));
  gint64 start = (at + offset) / length * length;

  return start
         - g_time_zone_get_offset (zone,
                                   g_time_zone_adjust_time (zone, G_TIME_TYPE_STANDARD, &start));
}

static gboolean
is_long_enough (GArray *changes, GTimeZone *zone, gint64 length)
{
  gint64 last = -1;
  guint count = 0;

  if (changes->len > 0
      && g_array_index (changes, Change, changes->len - 1).at
                 - g_array_index (changes, Change, 0).at
             > MAX_SPAN * length)
    return FALSE;
  for (guint i = 0; i < changes->len && count <= MAX_PERIODS; i++) {
    gint64 start = find_start (zone, g_array_index (changes, Change, i).at, length);

    count += start != last;
    last = start;
  }
  return count <= MAX_PERIODS;
}

static gint64
choose_length (GArray *changes, GTimeZone *zone)
{
  static const int lengths[] = { 1, 5, 15, 60, 300, 900, HOUR, 3 * HOUR, 6 * HOUR, DAY };
  gint64 length = 1;

  for (guint i = 1; !is_long_enough (changes, zone, length); i++)
    length = i < G_N_ELEMENTS (lengths) ? lengths[i] : length * 2;
  return length;
}

static void
add_period (JsonArray *periods, gint64 start, const gint64 *counts, const gint64 *in_state)
{
  JsonObject *period = tdad_json_append_object (periods);

  json_object_set_int_member (period, "at", start);
  for (int i = 0; i < N_COUNTS; i++)
    json_object_set_int_member (period, count_names[i], counts[i]);
  for (TdadState state = 0; state < TDAD_N_STATES; state++)
    json_object_set_int_member (period, tdad_state_get_id (state), in_state[state]);
}

void
tdad_history_add_periods (JsonObject *report, TdadDatabase *db, guint n_features)
{
  g_autoptr (GArray) changes = read_changes (db);
  g_autoptr (GTimeZone) zone = g_time_zone_new_local ();
  gint64 length = choose_length (changes, zone);
  gint64 counts[N_COUNTS] = { 0 };
  gint64 in_state[TDAD_N_STATES] = { [TDAD_STATE_PENDING] = n_features };

  json_object_set_int_member (report, "periodSeconds", length);

  JsonArray *periods = tdad_json_ensure_array (report, "periods");
  for (guint i = 0; i < changes->len; i++) {
    const Change *change = &g_array_index (changes, Change, i);
    gint64 start = find_start (zone, change->at, length);

    for (int count = 0; count < N_COUNTS; count++)
      counts[count] += change->counts[count];
    if (change->old_state >= 0 && change->new_state >= 0) {
      in_state[change->old_state]--;
      in_state[change->new_state]++;
    }
    if (i + 1 == changes->len || find_start (zone, change[1].at, length) != start) {
      add_period (periods, start, counts, in_state);
      counts[PASSED] = counts[FAILED] = counts[FAILED_IN_JOBS] = 0;
    }
  }
}
