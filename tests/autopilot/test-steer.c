#include "autopilot/tdad-steer.h"

/* A queue is written as its features' one-letter keys, each followed by its status: p pending,
 * r running, g passed, f failed, s skipped. */
static TdadQueue *
make_queue (const char *items)
{
  static const char statuses[] = "prgfs";
  TdadQueue *queue = tdad_queue_new ();

  queue->jobs = 2;
  for (const char *at = items; *at != '\0'; at += at[2] != '\0' ? 3 : 2)
    tdad_queue_add (queue, (char[]){ at[0], '\0' }, NULL)->status
        = strchr (statuses, at[1]) - statuses;
  return queue;
}

static char *
describe_edit (const TdadQueue *before, const TdadQueue *after)
{
  static const char *const names[TDAD_N_STEER_KINDS]
      = { "stop",  "stop-job", "skip", "enqueue",   "move",       "order",
          "steps", "pause",    "jobs", "max-fixes", "sequential", "stop-after" };
  g_autoptr (GPtrArray) steers = tdad_steer_list_for_edit (before, after);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < steers->len; i++) {
    const TdadSteer *steer = steers->pdata[i];
    g_autofree char *keys = steer->keys != NULL ? g_strjoinv ("", (GStrv)steer->keys) : NULL;

    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", names[steer->kind]);
    if (steer->key != NULL || keys != NULL)
      g_string_append_printf (text, " %s", keys != NULL ? keys : steer->key);
    if (steer->number != 0)
      g_string_append_printf (text, " %d", steer->number);
  }
  return g_string_free (text, FALSE);
}

static void
test_edits_of_the_list (void)
{
  static const struct {
    const char *before, *after;
    gboolean is_of_older_text;
    const char *commands;
  } cases[] = {
    { "ar bp", "ar bp", FALSE, "" },
    { "ar bp", "ar bs", FALSE, "skip b" },
    { "ar bs", "ar bp", FALSE, "enqueue b" },
    { "af bp", "ap bp", FALSE, "enqueue a" },
    { "af bp", "ap bp", TRUE, "" },
    { "ag bp", "ap bg", FALSE, "" },
    { "ar bp cp", "ar cp bp", FALSE, "order acb" },
    { "ar bp", "ar", FALSE, "skip b, order a" },
    { "ar", "bp ar", FALSE, "enqueue b, steps b, order ba" },
    { "ar", "ar bs", FALSE, "enqueue b, steps b, skip b, order ab" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadQueue) before = make_queue (cases[i].before);
    g_autoptr (TdadQueue) after = make_queue (cases[i].after);

    before->revision = cases[i].is_of_older_text;
    g_autofree char *commands = describe_edit (before, after);
    g_assert_cmpstr (commands, ==, cases[i].commands);
  }
}

static void
test_edits_of_the_settings (void)
{
  g_autoptr (TdadQueue) before = make_queue ("ar");
  g_autoptr (TdadQueue) after = make_queue ("ar");

  tdad_queue_find (after, "a")->skip_step[TDAD_STEP_FIX] = TRUE;
  after->jobs = 4;
  after->max_fixes = 5;
  after->sequential_tests = TRUE;
  after->stop_after = 6;
  after->state = TDAD_QUEUE_PAUSED;
  g_autofree char *commands = describe_edit (before, after);
  g_assert_cmpstr (commands, ==,
                   "steps a 4, jobs 4, max-fixes 5, sequential 1, stop-after 6, pause 1");

  g_autoptr (TdadQueue) ended = make_queue ("ar");
  ended->state = TDAD_QUEUE_COMPLETED;
  g_autofree char *stop = describe_edit (before, ended);
  g_assert_cmpstr (stop, ==, "stop");
}

static void
test_commands_show_in_a_queue (void)
{
  static const struct {
    const char *before;
    TdadSteer steer;
    const char *after;
  } cases[] = {
    { "ar bp", { .kind = TDAD_STEER_SKIP, .key = "b" }, "ar bs" },
    { "ag", { .kind = TDAD_STEER_SKIP, .key = "a" }, "ag" },
    { "ap", { .kind = TDAD_STEER_SKIP, .key = "z" }, "ap" },
    { "af bs", { .kind = TDAD_STEER_ENQUEUE, .key = "a" }, "ap bs" },
    { "ap bp cp", { .kind = TDAD_STEER_MOVE, .key = "c", .other = "a" }, "cp ap bp" },
    { "ap bp", { .kind = TDAD_STEER_MOVE, .key = "a" }, "ap bp" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadQueue) queue = make_queue (cases[i].before);
    g_autoptr (TdadQueue) after = make_queue (cases[i].after);

    tdad_steer_show_in (&cases[i].steer, queue);
    g_assert_true (tdad_queue_equal (queue, after));
  }
}

static void
test_a_stopped_run_stays_stopped_and_numbers_stay_in_range (void)
{
  g_autoptr (TdadQueue) queue = make_queue ("ar");

  tdad_steer_show_in (&(TdadSteer){ .kind = TDAD_STEER_STOP }, queue);
  tdad_steer_show_in (&(TdadSteer){ .kind = TDAD_STEER_PAUSE, .number = FALSE }, queue);
  tdad_steer_show_in (&(TdadSteer){ .kind = TDAD_STEER_JOBS, .number = -3 }, queue);
  g_assert_cmpint (queue->state, ==, TDAD_QUEUE_STOPPED);
  g_assert_cmpuint (queue->jobs, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/steer/edits-of-the-list", test_edits_of_the_list);
  g_test_add_func ("/steer/edits-of-the-settings", test_edits_of_the_settings);
  g_test_add_func ("/steer/commands-show-in-a-queue", test_commands_show_in_a_queue);
  g_test_add_func ("/steer/limits", test_a_stopped_run_stays_stopped_and_numbers_stay_in_range);
  return g_test_run ();
}
