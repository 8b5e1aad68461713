#include "status/tdad-tone.h"

#define STATE(name) .state = TDAD_STATE_##name
#define DOING(name) .activity = TDAD_ACTIVITY_##name
#define JOB .has_job = TRUE

static void
test_features (void)
{
  static const struct {
    TdadConditionFacts facts;
    char condition[12];
    TdadTone tone;
  } cases[] = {
    /* By hand */
    { { STATE (PENDING) }, "pending", TDAD_TONE_GREY },
    { { STATE (RED) }, "red", TDAD_TONE_RED },
    { { STATE (ERROR) }, "error", TDAD_TONE_RED },
    { { STATE (GREEN) }, "green", TDAD_TONE_GREEN },
    { { STATE (STALE) }, "stale", TDAD_TONE_GREY },
    { { STATE (REVIEW) }, "needs-you", TDAD_TONE_AMBER },
    /* Waiting for its turn hides neither a failure nor a green. */
    { { STATE (PENDING), DOING (QUEUED) }, "queued", TDAD_TONE_GREY },
    { { STATE (STALE), DOING (QUEUED) }, "queued", TDAD_TONE_GREY },
    { { STATE (GREEN), DOING (QUEUED) }, "green", TDAD_TONE_GREEN },
    { { STATE (RED), DOING (QUEUED) }, "red", TDAD_TONE_RED },
    { { STATE (REVIEW), DOING (QUEUED) }, "needs-you", TDAD_TONE_AMBER },
    { { STATE (PENDING), DOING (BLOCKED) }, "blocked", TDAD_TONE_GREY },
    /* Being built */
    { { STATE (PENDING), DOING (SPEC) }, "working", TDAD_TONE_BLUE },
    { { STATE (RED), DOING (FIX), JOB }, "working", TDAD_TONE_BLUE },
    { { STATE (RED), DOING (WAITING), JOB }, "working", TDAD_TONE_BLUE },
    { { STATE (RED), DOING (FIX), JOB, .has_regressed = TRUE }, "working", TDAD_TONE_BLUE },
    { { STATE (GREEN), DOING (REFACTOR) }, "working", TDAD_TONE_BLUE },
    { { STATE (RED), DOING (STAGED), JOB }, "staged", TDAD_TONE_BLUE },
    /* Asking, and answered */
    { { STATE (RED), DOING (NEEDS_YOU), JOB }, "needs-you", TDAD_TONE_AMBER },
    { { STATE (ERROR), DOING (NEEDS_YOU), JOB }, "needs-you", TDAD_TONE_AMBER },
    { { STATE (GREEN), DOING (NEEDS_YOU) }, "needs-you", TDAD_TONE_AMBER },
    { { STATE (RED), DOING (QUEUED), JOB }, "queued", TDAD_TONE_GREY },
    /* Stopped or killed */
    { { STATE (RED), JOB }, "unfinished", TDAD_TONE_GREY },
    { { STATE (PENDING), JOB }, "unfinished", TDAD_TONE_GREY },
    { { STATE (GREEN), JOB }, "unfinished", TDAD_TONE_GREY },
    { { STATE (RED), JOB, .has_regressed = TRUE }, "red", TDAD_TONE_RED },
    /* With a pull request */
    { { STATE (PENDING), JOB, .has_open_pull = TRUE }, "in-review", TDAD_TONE_BLUE },
    { { STATE (PENDING), DOING (STAGED), JOB, .has_open_pull = TRUE },
      "in-review",
      TDAD_TONE_BLUE },
    { { STATE (RED), DOING (FIX), JOB, .has_open_pull = TRUE }, "working", TDAD_TONE_BLUE },
    { { STATE (RED), DOING (NEEDS_YOU), JOB, .has_open_pull = TRUE },
      "needs-you",
      TDAD_TONE_AMBER },
    { { STATE (PENDING), .has_open_pull = TRUE }, "pending", TDAD_TONE_GREY },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    TdadCondition condition = tdad_condition_derive (&cases[i].facts);

    g_test_message ("row %u", i);
    g_assert_cmpstr (tdad_condition_get_id (condition), ==, cases[i].condition);
    g_assert_cmpint (tdad_condition_get_tone (condition), ==, cases[i].tone);
  }
}

static void
test_only_a_green_state_is_green (void)
{
  for (TdadState state = 0; state < TDAD_N_STATES; state++)
    for (TdadActivity activity = 0; activity < TDAD_N_ACTIVITIES; activity++)
      for (guint bits = 0; bits < 8; bits++) {
        TdadConditionFacts facts = { state, activity, bits & 1, (bits & 2) != 0, (bits & 4) != 0 };
        TdadTone tone = tdad_condition_get_tone (tdad_condition_derive (&facts));

        g_assert_true (tone != TDAD_TONE_GREEN || state == TDAD_STATE_GREEN);
        g_assert_true (tone == TDAD_TONE_AMBER || activity != TDAD_ACTIVITY_NEEDS_YOU);
        g_assert_true (tone == TDAD_TONE_BLUE || !tdad_activity_is_busy (activity));
      }
}

#define SOME(name, count) [TDAD_CONDITION_##name] = (count)

static void
test_folders (void)
{
  static const struct {
    guint counts[TDAD_N_CONDITIONS];
    const char *condition, *text;
  } cases[] = {
    { { 0 }, "pending", "" },
    { { SOME (GREEN, 2) }, "green", "2 green" },
    { { SOME (GREEN, 2), SOME (STALE, 1) }, "stale", "1 stale · 2 green" },
    { { SOME (PENDING, 2), SOME (STALE, 1) }, "pending", "1 stale · 2 pending" },
    { { SOME (GREEN, 1), SOME (WORKING, 3) }, "working", "3 working · 1 green" },
    { { SOME (ERROR, 2), SOME (WORKING, 1) }, "error", "2 errors · 1 working" },
    { { SOME (RED, 5), SOME (NEEDS_YOU, 1) }, "needs-you", "1 needs you · 5 red" },
    { { SOME (GREEN, 9), SOME (NEEDS_YOU, 2) }, "needs-you", "2 need you · 9 green" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    TdadTally tally = { 0 };
    guint in_tones = 0;

    for (TdadCondition each = 0; each < TDAD_N_CONDITIONS; each++)
      for (guint n = 0; n < cases[i].counts[each]; n++)
        tdad_tally_add (&tally, each);
    for (TdadTone tone = 0; tone < TDAD_N_TONES; tone++)
      in_tones += tally.in_tone[tone];

    g_autofree char *text = tdad_tally_dup_text (&tally);
    g_assert_cmpstr (text, ==, cases[i].text);
    g_assert_cmpstr (tdad_condition_get_id (tdad_tally_get_condition (&tally)), ==,
                     cases[i].condition);
    g_assert_cmpuint (in_tones, ==, tally.total);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tone/features", test_features);
  g_test_add_func ("/tone/only-a-green-state-is-green", test_only_a_green_state_is_green);
  g_test_add_func ("/tone/folders", test_folders);
  return g_test_run ();
}
