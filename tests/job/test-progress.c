#include "job/tdad-progress.h"

static void
test_gives_up_after_max_fixes (void)
{
  TdadProgress progress = { .phase = TDAD_PHASE_RUN, .max_fixes = 2 };

  for (guint fix = 1; fix <= 2; fix++) {
    tdad_progress_advance (&progress, TDAD_EVENT_RED);
    g_assert_cmpint (progress.phase, ==, TDAD_PHASE_FIX);
    g_assert_cmpuint (progress.attempts[TDAD_STEP_FIX], ==, fix);
    tdad_progress_advance (&progress, TDAD_EVENT_READY_TO_RUN);
  }
  tdad_progress_advance (&progress, TDAD_EVENT_RED);
  g_assert_cmpint (progress.phase, ==, TDAD_PHASE_ENDED);
  g_assert_cmpint (progress.ending, ==, TDAD_ENDING_NEEDS_YOU);
}

static void
test_only_errors_in_a_row_end_it (void)
{
  TdadProgress progress = { .phase = TDAD_PHASE_RUN, .max_fixes = 3 };

  tdad_progress_advance (&progress, TDAD_EVENT_COULD_NOT_RUN);
  tdad_progress_advance (&progress, TDAD_EVENT_RED);
  tdad_progress_advance (&progress, TDAD_EVENT_READY_TO_RUN);
  tdad_progress_advance (&progress, TDAD_EVENT_COULD_NOT_RUN);
  g_assert_cmpint (progress.phase, ==, TDAD_PHASE_RUN);
  g_assert_cmpuint (progress.attempts[TDAD_STEP_FIX], ==, 1);
  tdad_progress_advance (&progress, TDAD_EVENT_COULD_NOT_RUN);
  g_assert_cmpint (progress.ending, ==, TDAD_ENDING_ERROR);
}

static void
test_skipped_steps (void)
{
  TdadProgress spec_only = { .phase = TDAD_PHASE_SPEC, .skip_step = { FALSE, TRUE, TRUE } };
  TdadProgress fix_only = { .phase = TDAD_PHASE_BEGIN, .skip_step = { TRUE, TRUE, FALSE } };
  TdadProgress no_fix = { .phase = TDAD_PHASE_RUN, .skip_step = { FALSE, FALSE, TRUE } };

  tdad_progress_advance (&spec_only, TDAD_EVENT_NO_TESTS);
  g_assert_cmpint (spec_only.ending, ==, TDAD_ENDING_PREPARED);
  tdad_progress_advance (&fix_only, TDAD_EVENT_NO_SPEC);
  g_assert_true (fix_only.phase == TDAD_PHASE_ENDED && fix_only.ending == TDAD_ENDING_UNFINISHED);
  tdad_progress_advance (&no_fix, TDAD_EVENT_RED);
  g_assert_true (no_fix.phase == TDAD_PHASE_ENDED && no_fix.ending == TDAD_ENDING_UNFINISHED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/progress/gives-up-after-max-fixes", test_gives_up_after_max_fixes);
  g_test_add_func ("/progress/only-errors-in-a-row-end-it", test_only_errors_in_a_row_end_it);
  g_test_add_func ("/progress/skipped-steps", test_skipped_steps);
  return g_test_run ();
}
