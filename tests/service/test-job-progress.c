#include "../support/scratch.h"
#include "git/tdad-git.h"
#include "service/tdad-job-progress.h"
#include "service/tdad-last-summary.h"
#include <glib/gstdio.h>

static void
test_stages (void)
{
  static const struct {
    TdadJobSigns signs;
    TdadJobStage stage;
  } cases[] = {
    { { TDAD_ACTIVITY_RUN, FALSE, FALSE }, TDAD_JOB_STAGE_RUNNING },
    { { TDAD_ACTIVITY_WAITING, FALSE, TRUE }, TDAD_JOB_STAGE_RUNNING },
    { { TDAD_ACTIVITY_NONE, TRUE, FALSE }, TDAD_JOB_STAGE_RUNNING },
    { { TDAD_ACTIVITY_NEEDS_YOU, TRUE, TRUE }, TDAD_JOB_STAGE_RUNNING },
    { { TDAD_ACTIVITY_STAGED, FALSE, TRUE }, TDAD_JOB_STAGE_STAGED },
    { { TDAD_ACTIVITY_QUEUED, FALSE, TRUE }, TDAD_JOB_STAGE_QUEUED },
    { { TDAD_ACTIVITY_BLOCKED, FALSE, FALSE }, TDAD_JOB_STAGE_QUEUED },
    { { TDAD_ACTIVITY_NEEDS_YOU, FALSE, TRUE }, TDAD_JOB_STAGE_ENDED },
    { { TDAD_ACTIVITY_NEEDS_YOU, FALSE, FALSE }, TDAD_JOB_STAGE_ABSENT },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpint (tdad_job_stage_derive (&cases[i].signs), ==, cases[i].stage);
}

static void
test_last_action (void)
{
  static const char *const cases[][2] = {
    { "", "" },
    { "one\r\n\033[32mtwo\033[0m\r\n\r\n", "two" },
    { "10%\r20%\r", "20%" },
    { "\033[36m● Read\033[0m a.js\r\n\033[36m● Bash\033[0m npm test\r\n  ok\r\nDone.",
      "Bash npm test" },
    { "a ● in the middle\n", "a ● in the middle" },
    { "cut \xe2\x97", "cut \xef\xbf\xbd\xef\xbf\xbd" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *action = tdad_output_dup_last_action (cases[i][0], strlen (cases[i][0]));

    g_assert_cmpstr (action, ==, cases[i][1]);
  }
}

static char *
list_changes (gint64 since)
{
  g_autoptr (GPtrArray) files = tdad_job_list_fresh_changes (scratch_root (), since);

  g_ptr_array_add (files, NULL);
  return g_strjoinv (" ", (GStrv)files->pdata);
}

static void
test_fresh_changes (void)
{
  g_autofree char *gone = g_build_filename (scratch_root (), "src/gone.js", NULL);

  scratch_write ("src/gone.js", "1");
  scratch_write ("same.js", "1");

  g_autofree char *without_git = list_changes (0);
  g_assert_cmpstr (without_git, ==, "");
  g_free (tdad_git_run (scratch_root (), NULL, "init", "--quiet", NULL));
  g_free (tdad_git_run (scratch_root (), NULL, "add", ".", NULL));
  g_free (tdad_git_run (scratch_root (), NULL, "-c", "user.name=Test", "-c",
                        "user.email=test@example.invalid", "commit", "--quiet", "--message=Start",
                        NULL));

  gint64 before = g_get_real_time () / 1000;
  scratch_write ("new.js", "1");
  g_unlink (gone);

  g_autofree char *fresh = list_changes (before);
  g_autofree char *of_a_later_step = list_changes (g_get_real_time () / 1000 + 1000);
  g_assert_cmpstr (fresh, ==, "new.js src/gone.js");
  g_assert_cmpstr (of_a_later_step, ==, "");
}

static void
test_the_last_summary_is_read_back (void)
{
  g_autoptr (TdadSummary) summary = tdad_summary_new ();
  const char *note = "it's \"so\"\\ \n (a, [b])";
  gint64 at = 0;

  tdad_summary_add (summary->entries, "a", TDAD_ENDING_NEEDS_YOU, note, FALSE);
  summary->cost_usd = 1.25;
  summary->stop_reason = g_strdup ("nothing");
  tdad_last_summary_keep (scratch_root (), summary);

  g_autoptr (TdadSummary) read = tdad_last_summary_read (scratch_root (), &at);
  g_assert_cmpstr (((TdadSummaryEntry *)read->entries->pdata[0])->note, ==, note);
  g_assert_cmpfloat (read->cost_usd, ==, 1.25);
  g_assert_cmpstr (read->stop_reason, ==, "nothing");
  g_assert_null (read->headline);
  g_assert_cmpint (at, >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/job-progress/stages", test_stages);
  g_test_add_func ("/job-progress/last-action", test_last_action);
  g_test_add_func ("/job-progress/fresh-changes", test_fresh_changes);
  g_test_add_func ("/job-progress/the-last-summary-is-read-back",
                   test_the_last_summary_is_read_back);
  return g_test_run ();
}
