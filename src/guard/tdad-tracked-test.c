#include "guard/tdad-tracked-test.h"

#include "base/tdad-json.h"
#include "base/tdad-text.h"

#define MAX_SUMMARY_CHARS 300

const char *
tdad_guard_state_get_id (TdadGuardState state)
{
  static const char *const ids[TDAD_N_GUARD_STATES] = { "BLOCKED", "RED", "IDLE", "GREEN" };

  return ids[state];
}

gboolean
tdad_guard_state_is_open (TdadGuardState state)
{
  return state == TDAD_GUARD_RED || state == TDAD_GUARD_GREEN;
}

TdadTrackedTest *
tdad_tracked_test_new (const char *path)
{
  TdadTrackedTest *self = g_new0 (TdadTrackedTest, 1);

  self->path = g_strdup (path);
  self->state = TDAD_GUARD_IDLE;
  self->summary = g_strdup ("not written yet");
  self->passed = tdad_text_set_new ();
  self->failed = tdad_text_set_new ();
  self->dropped = tdad_text_set_new ();
  return self;
}

void
tdad_tracked_test_free (TdadTrackedTest *self)
{
  g_free (self->path);
  g_free (self->summary);
  g_free (self->version);
  g_free (self->culprit);
  g_hash_table_unref (self->passed);
  g_hash_table_unref (self->failed);
  g_hash_table_unref (self->dropped);
  g_free (self);
}

static void
move_to (TdadTrackedTest *self, TdadGuardState state, const char *summary)
{
  self->state = state;
  g_free (self->summary);
  self->summary = tdad_text_to_line (summary, MAX_SUMMARY_CHARS);
  self->was_red |= state == TDAD_GUARD_RED;
  if (tdad_guard_state_is_open (state))
    self->owes_pass = state == TDAD_GUARD_RED;
}

typedef struct {
  GHashTable *passed, *failed, *skipped;
} Titles;

static void
clear_titles (Titles *self)
{
  g_hash_table_unref (self->passed);
  g_hash_table_unref (self->failed);
  g_hash_table_unref (self->skipped);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Titles, clear_titles)

static gboolean
is_skipped (TdadTestOutcome outcome)
{
  return outcome == TDAD_TEST_SKIPPED || outcome == TDAD_TEST_EXPECTED_TO_FAIL;
}

static Titles
sort_titles (const TdadResult *result)
{
  Titles titles = { tdad_text_set_new (), tdad_text_set_new (), tdad_text_set_new () };

  for (guint i = 0; result != NULL && i < result->tests->len; i++) {
    const TdadTestResult *test = result->tests->pdata[i];

    g_hash_table_add (test->outcome == TDAD_TEST_PASSED ? titles.passed
                      : is_skipped (test->outcome)      ? titles.skipped
                                                        : titles.failed,
                      g_strdup (tdad_test_result_get_own_title (test)));
  }
  return titles;
}

static gboolean
ran (GHashTable *passed, GHashTable *failed, const char *title)
{
  return g_hash_table_contains (passed, title) || g_hash_table_contains (failed, title);
}

static guint
count_new_failures (const TdadTrackedTest *self, const Titles *now)
{
  g_autoptr (GPtrArray) failed = tdad_text_set_list (now->failed);
  guint count = 0;

  for (guint i = 0; i < failed->len; i++)
    count += !ran (self->passed, self->failed, failed->pdata[i]);
  return count;
}

static void
note_vanished_failures (TdadTrackedTest *self, const Titles *now, GHashTable *declared)
{
  g_autoptr (GPtrArray) failed = tdad_text_set_list (self->failed);
  guint renamed = count_new_failures (self, now);

  for (guint i = 0; i < failed->len; i++) {
    const char *title = failed->pdata[i];
    /* A runner may spell a title differently from the text, as it does with parameters. */
    gboolean is_respelled = declared != NULL && g_hash_table_contains (declared, title)
                            && g_hash_table_size (now->skipped) == 0;

    if (ran (now->passed, now->failed, title) || is_respelled)
      continue;
    if (renamed > 0)
      renamed--;
    else
      g_hash_table_add (self->dropped, g_strdup (title));
  }
}

static gboolean
runs_again (gpointer title, gpointer value, gpointer now)
{
  return ran (((Titles *)now)->passed, ((Titles *)now)->failed, title);
}

static void
take_titles (TdadTrackedTest *self, Titles *now, GHashTable *declared)
{
  g_autoptr (GPtrArray) skipped = tdad_text_set_list (now->skipped);

  note_vanished_failures (self, now, declared);
  for (guint i = 0; i < skipped->len; i++)
    if (ran (self->passed, self->failed, skipped->pdata[i]))
      g_hash_table_add (self->dropped, g_strdup (skipped->pdata[i]));
  g_hash_table_foreach_remove (self->dropped, runs_again, now);
  g_hash_table_unref (self->passed);
  g_hash_table_unref (self->failed);
  self->passed = g_hash_table_ref (now->passed);
  self->failed = g_hash_table_ref (now->failed);
}

static void
assume_declared (const TdadTrackedTest *self, Titles *now, GHashTable *declared)
{
  g_autoptr (GPtrArray) titles = tdad_text_set_list (declared);
  g_autoptr (GPtrArray) failed = tdad_text_set_list (self->failed);

  for (guint i = 0; i < titles->len; i++)
    g_hash_table_add (g_hash_table_contains (self->passed, titles->pdata[i]) ? now->passed
                                                                             : now->failed,
                      g_strdup (titles->pdata[i]));
  /* The text may not spell them out, so only a run can tell that they are gone. */
  if (count_new_failures (self, now) == 0)
    for (guint i = 0; i < failed->len; i++)
      g_hash_table_add (now->failed, g_strdup (failed->pdata[i]));
}

static void
count_outcomes (TdadTrackedTest *self, const TdadResult *result)
{
  guint passed = tdad_result_count (result, TDAD_TEST_PASSED);
  guint skipped = tdad_result_count (result, TDAD_TEST_SKIPPED)
                  + tdad_result_count (result, TDAD_TEST_EXPECTED_TO_FAIL);
  guint total = result->tests->len - skipped;
  g_autoptr (GString) summary = g_string_new (NULL);

  if (total == 0)
    g_string_assign (summary, "no test ran");
  else if (passed < total)
    g_string_printf (summary, "%u of %u test%s failed", total - passed, total,
                     total == 1 ? "" : "s");
  else
    g_string_printf (summary, "%u test%s passed", total, total == 1 ? "" : "s");
  if (skipped > 0)
    g_string_append_printf (summary, ", %u skipped", skipped);
  move_to (self,
           total == 0       ? TDAD_GUARD_IDLE
           : passed < total ? TDAD_GUARD_RED
                            : TDAD_GUARD_GREEN,
           summary->str);
}

void
tdad_tracked_test_record (TdadTrackedTest *self, const TdadResult *result, gboolean timed_out,
                          GHashTable *declared)
{
  g_auto (Titles) now = sort_titles (result);

  if (result->end == TDAD_RUN_COMPLETE) {
    take_titles (self, &now, declared);
    count_outcomes (self, result);
  } else if (result->end == TDAD_RUN_APP_BROKEN) {
    assume_declared (self, &now, declared);
    take_titles (self, &now, declared);
    move_to (self, TDAD_GUARD_RED, result->problem);
  } else {
    gboolean failed_outside_tests
        = result->end == TDAD_RUN_UNSOUND && !timed_out && result->tests->len > 0;
    move_to (self, failed_outside_tests ? TDAD_GUARD_RED : TDAD_GUARD_BLOCKED, result->problem);
  }
}

void
tdad_tracked_test_record_absence (TdadTrackedTest *self)
{
  g_auto (Titles) none = sort_titles (NULL);

  take_titles (self, &none, NULL);
  if (self->version != NULL)
    move_to (self, TDAD_GUARD_IDLE, "deleted");
  g_clear_pointer (&self->version, g_free);
  g_clear_pointer (&self->culprit, g_free);
}

void
tdad_tracked_test_to_json (const TdadTrackedTest *self, JsonObject *json)
{
  json_object_set_string_member (json, "file", self->path);
  json_object_set_string_member (json, "state", tdad_guard_state_get_id (self->state));
  json_object_set_string_member (json, "summary", self->summary);
  json_object_set_string_member (json, "content", self->version);
  json_object_set_boolean_member (json, "touched", self->is_touched);
  json_object_set_boolean_member (json, "wasRed", self->was_red);
  json_object_set_boolean_member (json, "owesPass", self->owes_pass);
  json_object_set_boolean_member (json, "reviewed", self->is_reviewed);
  json_object_set_string_member (json, "culprit", self->culprit);
  tdad_json_set_set (json, "passed", self->passed);
  tdad_json_set_set (json, "failed", self->failed);
  tdad_json_set_set (json, "dropped", self->dropped);
}

static void
read_set (JsonObject *json, const char *name, GHashTable **set)
{
  g_hash_table_unref (*set);
  *set = tdad_json_dup_set (json, name);
}

TdadTrackedTest *
tdad_tracked_test_from_json (JsonObject *json)
{
  const char *path = tdad_json_get_string (json, "file");
  const char *summary = tdad_json_get_string (json, "summary");

  if (path == NULL || summary == NULL)
    return NULL;

  TdadTrackedTest *self = tdad_tracked_test_new (path);
  for (TdadGuardState state = 0; state < TDAD_N_GUARD_STATES; state++)
    if (g_strcmp0 (tdad_json_get_string (json, "state"), tdad_guard_state_get_id (state)) == 0)
      move_to (self, state, summary);
  self->version = g_strdup (tdad_json_get_string (json, "content"));
  self->is_touched = tdad_json_get_boolean (json, "touched");
  self->was_red = tdad_json_get_boolean (json, "wasRed");
  self->owes_pass = tdad_json_get_boolean (json, "owesPass");
  self->is_reviewed = tdad_json_get_boolean (json, "reviewed");
  self->culprit = g_strdup (tdad_json_get_string (json, "culprit"));
  read_set (json, "passed", &self->passed);
  read_set (json, "failed", &self->failed);
  read_set (json, "dropped", &self->dropped);
  return self;
}
