#include "../support/scratch.h"
#include "base/tdad-reason.h"
#include "graph/tdad-graph.h"
#include "status/story/tdad-story.h"
#include "store/history/tdad-history-work.h"
#include "store/history/tdad-history.h"

#define AGENT(step, how, ...)                                                                      \
  { "step", .subject = step, .outcome = how, .agent = "Agent", __VA_ARGS__ }
#define RUN(which, how) { "step", .subject = "run", .outcome = (how), .phase = (which) }

static const TdadStoryEntry *
get_entry (const TdadStory *story, guint index)
{
  g_assert_cmpuint (index, <, story->entries->len);
  return story->entries->pdata[index];
}

static void
test_rows_are_worded (void)
{
  static const struct {
    TdadHistoryRow row;
    const char *title; /* NULL if it is left out */
    const char *detail;
    const char *quote;
  } cases[] = {
    { AGENT ("fix", "done", .attempt = 2, .notes = "I guessed"), "Fix, attempt 2", NULL,
      "I guessed" },
    { AGENT ("tests", "done", .text = "no file"), "Tests", "no file", NULL },
    { AGENT ("fix", "crashed", .notes = "code 3"), "Fix: the agent failed", "code 3", NULL },
    { AGENT ("%s%n", "stuck", .notes = "%s"), "%s%n: the agent is stuck", NULL, "%s" },
    { RUN ("seal", "failed"), "Tests seen red, and sealed", NULL, NULL },
    { RUN ("tests", "failed"), "Tests failed", NULL, NULL },
    { RUN (NULL, "passed"), "Tests passed", NULL, NULL },
    { RUN ("land", "unfinished"), NULL, NULL, NULL },
    { { "rejected", .subject = "diff", .text = "Too long" },
      "You requested changes",
      NULL,
      "Too long" },
    { { "rejected", .subject = "stuck" }, "Retried with fresh attempts", NULL, NULL },
    { { "asked", .text = "a seal" }, "Asked you for help", "a seal", NULL },
    { { "of-a-later-release", .text = "?" }, NULL, NULL, NULL },
    { { NULL }, NULL, NULL, NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadStory) story = tdad_story_new ();

    tdad_story_add_row (story, &cases[i].row);
    g_assert_cmpuint (story->entries->len, ==, cases[i].title != NULL);
    if (cases[i].title == NULL)
      continue;
    g_assert_cmpstr (get_entry (story, 0)->title, ==, cases[i].title);
    g_assert_cmpstr (get_entry (story, 0)->detail, ==, cases[i].detail);
    g_assert_cmpstr (get_entry (story, 0)->quote, ==, cases[i].quote);
  }
}

static void
test_every_event_of_a_feature_is_told (void)
{
  for (TdadHistoryKind kind = TDAD_HISTORY_TAMPERING; kind <= TDAD_HISTORY_REVERTED; kind++) {
    g_autoptr (TdadStory) story = tdad_story_new ();

    tdad_story_add_row (story, &(TdadHistoryRow){ .kind = tdad_history_kind_get_id (kind) });
    g_assert_cmpuint (story->entries->len, ==, 1);
  }
}

static void
test_nothing_is_said_twice (void)
{
  g_autoptr (TdadStory) story = tdad_story_new ();
  g_autoptr (GPtrArray) notes = tdad_notes_new ();
  g_autofree char *reason = tdad_reason_new ("the agent is stuck: %s", "No\nkey");

  tdad_story_add_row (story, &(TdadHistoryRow)AGENT ("fix", "stuck", .notes = "No key"));
  for (guint run = 0; run < 3; run++)
    tdad_story_add_row (story, &(TdadHistoryRow){ "asked", .subject = "stuck", .text = reason });
  tdad_notes_add (notes, "fix", "No\nkey");
  tdad_notes_add (notes, "tests", "From before the history");
  tdad_story_add_missing_notes (story, notes);

  g_assert_cmpuint (story->entries->len, ==, 3);
  g_assert_null (get_entry (story, 2)->detail);
  g_assert_cmpstr (get_entry (story, 0)->quote, ==, "From before the history");
}

/* The history goes by the clock. */
static gint64
next_millisecond (void)
{
  for (gint64 then = tdad_history_now (); tdad_history_now () == then;)
    g_thread_yield ();
  return tdad_history_now ();
}

static void
add_event (TdadHistoryKind kind, const char *key, const char *text)
{
  next_millisecond ();
  tdad_history_add_event (scratch_root (), &(TdadHistoryEvent){ kind, key, .text = text });
}

static void
add_fix (const char *key, double cost_usd, const char *file)
{
  gint64 now = next_millisecond ();

  tdad_history_add_step (scratch_root (),
                         &(TdadHistoryStep){ key, "fix", now, now + 2000, "done", file, "Agent", 1,
                                             .cost_usd = cost_usd });
  tdad_history_describe_step (scratch_root (), key, file, (const char *[]){ file, NULL }, NULL);
}

static void
test_work_is_that_of_the_latest_change (void)
{
  g_autoptr (GPtrArray) features = g_ptr_array_new ();
  TdadNode cart = { .key = (char *)"cart" }, tax = { .key = (char *)"tax" };

  g_ptr_array_add (features, &cart);
  g_ptr_array_add (features, &tax);
  add_fix ("cart", 1, "old.js");
  add_event (TDAD_HISTORY_TAMPERING, "cart", "old.test.js");
  add_event (TDAD_HISTORY_LANDED, "cart", NULL);
  add_fix ("cart", 0.25, "a.js");
  add_event (TDAD_HISTORY_TAMPERING, "cart", "new.test.js");
  add_fix ("cart", 0.5, "b.js");
  add_event (TDAD_HISTORY_LANDED, "cart", NULL);

  g_autoptr (GHashTable) all
      = tdad_history_read_work (scratch_root (), features, TDAD_WORK_OF_CHANGE, NULL);
  const TdadWork *work = g_hash_table_lookup (all, "cart");
  g_assert_cmpuint (g_hash_table_size (all), ==, 1);
  g_assert_cmpuint (work->n_steps, ==, 2);
  g_assert_cmpfloat (work->seconds, ==, 4);
  g_assert_cmpfloat (work->cost_usd, ==, 0.75);
  g_assert_cmpstr (work->put_back, ==, "new.test.js");
  g_assert_cmpstr (work->log_file, ==, "b.js");
  g_assert_true (g_hash_table_contains (work->files, "a.js"));
  g_assert_false (g_hash_table_contains (work->files, "old.js"));
}

static void
test_a_summary_lasts_until_the_next_run (void)
{
  gint64 at = 0;

  g_assert_null (tdad_history_read_summary (scratch_root (), &at));
  add_event (TDAD_HISTORY_AUTOPILOT_STARTED, NULL, NULL);
  tdad_history_keep_summary (scratch_root (), "first");
  tdad_history_keep_summary (scratch_root (), "second");

  g_autofree char *text = tdad_history_read_summary (scratch_root (), &at);
  g_assert_cmpstr (text, ==, "second");
  add_event (TDAD_HISTORY_AUTOPILOT_STARTED, NULL, NULL);
  g_assert_null (tdad_history_read_summary (scratch_root (), &at));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/story/rows-are-worded", test_rows_are_worded);
  g_test_add_func ("/story/every-event-of-a-feature-is-told",
                   test_every_event_of_a_feature_is_told);
  g_test_add_func ("/story/nothing-is-said-twice", test_nothing_is_said_twice);
  g_test_add_func ("/story/work-is-that-of-the-latest-change",
                   test_work_is_that_of_the_latest_change);
  g_test_add_func ("/story/a-summary-lasts-until-the-next-run",
                   test_a_summary_lasts_until_the_next_run);
  return g_test_run ();
}
