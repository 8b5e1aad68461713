/* Stand-ins for the agent programs play what the real ones printed. */

#include "../support/scratch.h"
#include "agent/tdad-agent.h"
#include "base/tdad-file.h"
#include <glib/gstdio.h>

#define LONG_ENOUGH 100
#define STAY "exec /bin/sleep 600"
#define READ_KEYS "/bin/stty raw -echo; "

#define wait_until(condition)                                                                      \
  while (!(condition))                                                                             \
  g_main_context_iteration (NULL, TRUE)

static GString *shown;

static void
on_output (TdadAgent *agent, GBytes *bytes)
{
  g_string_append_len (shown, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

/* It is all that PATH holds, so no real agent can start. `$R` is the folder of the recordings. */
static void
install (const char *id, const char *script)
{
  g_autofree char *bin = g_build_filename (scratch_root (), "bin", NULL);
  g_autofree char *name
      = g_build_filename ("bin", g_str_equal (id, "cursor") ? "cursor-agent" : id, NULL);
  g_autofree char *path = g_build_filename (scratch_root (), name, NULL);
  g_autofree char *text = g_strconcat ("#!/bin/sh\n", script, "\n", NULL);

  scratch_write (name, text);
  g_assert_cmpint (g_chmod (path, 0700), ==, 0);
  g_setenv ("PATH", bin, TRUE);
  g_setenv ("R", g_test_get_filename (G_TEST_DIST, "agent", "recordings", NULL), TRUE);
}

static TdadAgent *
start (const char *id, gboolean interactive, guint seconds, const char *script)
{
  g_autoptr (GError) error = NULL;

  install (id, script);
  /* Without a hook, Gemini CLI would be started for ACP. */
  scratch_write_json (".gemini/settings.json", "{'hooks': {'BeforeTool': []}}");
  scratch_write_json (".tdad/config.json", "{'agent': {'permissions': 'bypass'}}");

  g_autoptr (TdadProject) project = tdad_project_load (scratch_root ());
  g_autoptr (TdadPreset) preset = tdad_preset_choose_for_step (
      project, &(TdadAgentChoice){ .id = id, .interactive = interactive }, TDAD_STEP_FIX, &error);
  g_autoptr (TdadTask) task = tdad_task_new_for_project (project, TDAD_STEP_BLUEPRINT, 1);
  g_assert_no_error (error);
  g_assert_true (tdad_task_write (task, "The \"task\"\n", NULL));

  TdadAgent *agent = tdad_agent_start (preset, task, seconds, &error);
  g_assert_no_error (error);
  g_string_truncate (shown, 0);
  g_signal_connect (agent, "output", G_CALLBACK (on_output), NULL);
  return agent;
}

static const TdadAnswer *
finish (TdadAgent *agent)
{
  wait_until (tdad_agent_get_answer (agent) != NULL);
  return tdad_agent_get_answer (agent);
}

static TdadAnswer *
play (const char *id, const char *script)
{
  g_autoptr (TdadAgent) agent = start (id, FALSE, LONG_ENOUGH, script);

  return tdad_answer_copy (finish (agent));
}

static TdadAnswer *
play_recording (const char *id, const char *name, const char *then)
{
  g_autofree char *script = g_strdup_printf ("/bin/cat \"$R/%s-%s.events\"; %s", id, name, then);

  g_test_message ("%s", script);
  return play (id, script);
}

static void
test_work (gconstpointer id)
{
  g_autoptr (TdadAnswer) answer = play_recording (
      id, "work",
      "echo '{\"modelMetrics\":{\"m\":{\"usage\":{\"inputTokens\":600,\"outputTokens\":120}}}}'"
      " > .tdad/tasks/usage.json");

  g_assert_cmpint (answer->kind, ==, TDAD_ANSWER_DONE);
  g_assert_cmpint (answer->input_tokens, ==, 600);
  g_assert_cmpint (answer->output_tokens, ==, 120);
  g_assert_cmpfloat_with_epsilon (answer->cost_usd, g_str_equal (id, "claude") ? 0.0048 : 0, 1e-9);
  assert_contains (shown->str, "notes.txt");
  assert_contains (shown->str, "green: run site/home");
  assert_contains (shown->str, "\nThe notes say: You've hit your usage limit");
  g_assert_null (strstr (shown->str, "\"type\""));
  if (g_str_equal (id, "codex"))
    return;
  g_assert_cmpstr (answer->refused[0], ==, "git init alone");
  g_assert_cmpstr (answer->refused[1], ==, "tdad run site/home; git init chained");
}

static void
test_quoted_limit (gconstpointer id)
{
  g_autoptr (TdadAnswer) answer = play_recording (id, "work", "exit 1");

  g_assert_cmpint (answer->kind, ==, TDAD_ANSWER_CRASHED);
}

static void
test_failures (void)
{
  static const struct {
    const char *id, *recording, *then;
    TdadAnswerKind kind;
    const char *text;
    gint64 resets_at;
  } cases[] = {
    { "claude", "limit", "exit 1", TDAD_ANSWER_LIMITED, "5-hour limit", 1798708592 },
    { "claude", "401", STAY, TDAD_ANSWER_NOT_LOGGED_IN, "rejected", 0 },
    { "claude", "nologin", "exit 1", TDAD_ANSWER_NOT_LOGGED_IN, "Not logged in", 0 },
    { "gemini", "limit", "exit 173", TDAD_ANSWER_LIMITED, "daily quota", 0 },
    { "gemini", "401", "exit 145", TDAD_ANSWER_NOT_LOGGED_IN, "scripted failure", 0 },
    { "gemini", "401", "exit 244", TDAD_ANSWER_OUTAGE, "scripted failure", 0 },
    { "gemini", "401", "exit 144", TDAD_ANSWER_CRASHED, "144: [API Error: scripted failure]", 0 },
    { "gemini", "nologin", "exit 41", TDAD_ANSWER_NOT_LOGGED_IN, "set an Auth method", 0 },
    { "codex", "limit", "exit 1", TDAD_ANSWER_LIMITED, "usage limit", 1798901400 },
    { "codex", "401", STAY, TDAD_ANSWER_NOT_LOGGED_IN, "401 Unauthorized", 0 },
    { "opencode", "limit", "exit 1", TDAD_ANSWER_LIMITED, "scripted failure", 0 },
    { "opencode", "401", "exit 1", TDAD_ANSWER_NOT_LOGGED_IN, "scripted failure", 0 },
    { "copilot", "limit", "exit 1", TDAD_ANSWER_LIMITED, "429", 0 },
    { "copilot", "401", "exit 1", TDAD_ANSWER_NOT_LOGGED_IN, "Authentication failed", 0 },
    { "copilot", "nologin", "exit 1", TDAD_ANSWER_NOT_LOGGED_IN, "No authentication", 0 },
    /* Work that is finished stays so, and so does a failure that was overcome. */
    { "claude", "limit", "echo DONE: all > \"$TDAD_DONE_FILE\"; exit 1", TDAD_ANSWER_DONE, "all",
      0 },
    { "copilot", "limit", "exit 0", TDAD_ANSWER_DONE, "", 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadAnswer) answer = play_recording (cases[i].id, cases[i].recording, cases[i].then);

    g_assert_cmpint (answer->kind, ==, cases[i].kind);
    assert_contains (answer->text, cases[i].text);
    g_assert_cmpint (answer->resets_at, ==, cases[i].resets_at);
  }
}

/* These lines follow the programs' documentation, not a recording. */
static void
test_cursor_and_aider (void)
{
  g_autoptr (TdadAnswer) no_login = play ("cursor", "echo Error: Authentication required; exit 1");
  g_autoptr (TdadAnswer) limited = play ("aider", "echo litellm.RateLimitError: slow down");
  g_autoptr (TdadAnswer) quoted = play (
      "aider", "echo litellm.RateLimitError is what the file says;"
               "echo 'Tokens: 2.5k sent, 150 received. Cost: $0.02 message, $0.05 session.'");

  g_assert_cmpint (no_login->kind, ==, TDAD_ANSWER_NOT_LOGGED_IN);
  g_assert_cmpint (limited->kind, ==, TDAD_ANSWER_LIMITED);
  g_assert_cmpint (quoted->kind, ==, TDAD_ANSWER_DONE);
  g_assert_cmpint (quoted->input_tokens, ==, 2500);
  g_assert_cmpfloat_with_epsilon (quoted->cost_usd, 0.02, 1e-9);
}

/* All at once, since each is given some seconds to leave by itself. */
static void
test_lingering (void)
{
  static const struct {
    const char *id, *script;
    TdadAnswerKind kind;
  } cases[] = {
    { "claude", "/bin/cat \"$R/claude-work.events\";" STAY, TDAD_ANSWER_DONE },
    { "codex", "/bin/cat \"$R/codex-work.events\";" STAY, TDAD_ANSWER_DONE },
    { "opencode", "/bin/cat \"$R/opencode-work.events\";" STAY, TDAD_ANSWER_DONE },
    { "copilot", "/bin/cat \"$R/copilot-limit.events\";" STAY, TDAD_ANSWER_LIMITED },
    { "cursor", "echo '{\"type\":\"result\",\"is_error\":true}';" STAY, TDAD_ANSWER_CRASHED },
  };
  g_autoptr (GPtrArray) agents = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_ptr_array_add (agents, start (cases[i].id, FALSE, LONG_ENOUGH, cases[i].script));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    const TdadAnswer *answer = finish (agents->pdata[i]);

    g_assert_cmpint (answer->kind, ==, cases[i].kind);
    g_assert_cmpint (answer->ended_at - answer->began_at, <, LONG_ENOUGH * 1000 / 2);
  }
}

/* Only the deadline ends these. */
static void
test_result_is_not_final (gconstpointer event)
{
  g_autofree char *script = g_strdup_printf (
      "echo '{\"type\":\"result\"}'; echo '{\"type\":\"system\",%s}';" STAY, (const char *)event);
  g_autoptr (TdadAgent) agent = start ("claude", FALSE, 1, script);

  g_assert_cmpint (finish (agent)->kind, ==, TDAD_ANSWER_TIMED_OUT);
}

static void
test_crash_has_its_cause (void)
{
  g_autoptr (TdadAnswer) answer = play (
      "codex", "echo connection reset; echo '{\"type\":\"turn.started\"}';"
               "printf 'SyntaxError: no\\n    at load (a.js)\\n\\nNode.js v20.1.0\\n'; exit 1");

  g_assert_cmpint (answer->kind, ==, TDAD_ANSWER_CRASHED);
  g_assert_cmpstr (answer->text, ==, "the agent exited with code 1: SyntaxError: no");
}

static void
test_odd_output (void)
{
  g_autoptr (TdadAnswer) answer = play (
      "claude",
      "/usr/bin/head -c 5000000 /dev/zero; echo; printf "
      "'\\377{\\n{\"type\":3}\\n{\"type\":\"us\\n';"
      "echo '{\"type\":\"assistant\",\"message\":{\"content\":[7,{\"type\":\"tool_use\"}]}}';"
      "printf %s '{\"type\":\"assistant\",\"message\":{\"content\":"
      "[{\"type\":\"text\",\"text\":\"\\u001b[2Jstill read\"}]}}'");

  g_assert_cmpint (answer->kind, ==, TDAD_ANSWER_DONE);
  assert_contains (shown->str, "very long line");
  assert_contains (shown->str, "\nstill read\r\n");
  g_assert_cmpuint (shown->len, <, 500);
}

static void
test_messages (void)
{
  g_autoptr (TdadAgent) agent = start ("claude", FALSE, LONG_ENOUGH,
                                       "/usr/bin/head -n 2 > heard;"
                                       "echo '{\"type\":\"result\"}'; /bin/cat");

  g_assert_true (tdad_agent_say (agent, "two\nlines\003"));
  g_assert_cmpint (finish (agent)->kind, ==, TDAD_ANSWER_DONE);
  g_assert_false (tdad_agent_say (agent, "late"));

  g_autofree char *heard = scratch_read ("heard");
  assert_contains (heard, "\"content\":\"The \\\"task\\\"\\n\"}}\n{");
  assert_contains (heard, "\"content\":\"two\\nlines\"}}\n");
}

static void
test_takes_no_messages (void)
{
  g_autoptr (TdadAgent) agent = start ("codex", FALSE, LONG_ENOUGH, "/bin/cat");

  g_assert_false (tdad_agent_say (agent, "hello"));
  finish (agent);
  assert_contains (shown->str, "The \"task\"");
}

static void
count (TdadAgent *agent, guint *calls)
{
  ++*calls;
}

static void
test_dialog (gconstpointer recording)
{
  g_autofree char *id = g_strndup (recording, strcspn (recording, "-"));
  g_autofree char *script
      = g_strdup_printf (READ_KEYS "/bin/cat \"$R/%s.screen\"; printf '\\033]0;played\\a';"
                                   "/usr/bin/head -c 1 > heard",
                         (const char *)recording);
  g_autoptr (TdadAgent) agent = start (id, TRUE, LONG_ENOUGH, script);

  wait_until (strstr (shown->str, "played") != NULL);
  g_assert_false (tdad_agent_say (agent, "1"));
  wait_until (tdad_agent_needs_user (agent));
  tdad_agent_send (agent, "u", 1);
  finish (agent);

  g_autofree char *heard = scratch_read ("heard");
  g_assert_cmpstr (heard, ==, "u");
  g_assert_false (tdad_agent_needs_user (agent));
}

/* The dialog opens after the paste, where Enter would have answered it. */
static void
test_enter_waits_for_the_user (void)
{
  g_autoptr (TdadAgent) agent
      = start ("claude", TRUE, LONG_ENOUGH,
               READ_KEYS "printf '\\033[?2004h● 1. a list\\r\\nready\\r\\n';"
                         "until [ -e go ]; do /bin/sleep 0.01; done; printf ' ❯ 1. Yes'; : > drawn;"
                         "/usr/bin/head -c 15 > heard; printf '\\033[2K';"
                         "/usr/bin/head -c 1 >> heard");
  guint changes = 0;

  g_signal_connect (agent, "attention", G_CALLBACK (count), &changes);
  g_assert_false (tdad_agent_say (agent, "too early"));
  wait_until (strstr (shown->str, "ready") != NULL);
  g_assert_true (tdad_agent_say (agent, "hi"));
  scratch_write ("go", "");
  while (!tdad_file_exists (scratch_root (), "drawn"))
    g_usleep (1000);

  gint64 enter_is_due = g_get_monotonic_time () + G_TIME_SPAN_SECOND;
  wait_until (changes == 1 && g_get_monotonic_time () > enter_is_due);
  tdad_agent_send (agent, "u", 1);
  finish (agent);

  g_autofree char *heard = scratch_read ("heard");
  g_assert_cmpstr (heard, ==, "\033[200~hi\033[201~u\r");
  g_assert_cmpuint (changes, ==, 2);
}

static void
test_deadline_in_a_dialog (void)
{
  g_autoptr (TdadAgent) agent
      = start ("claude", TRUE, 1, "/bin/cat \"$R/claude-trust.screen\";" STAY);

  g_assert_cmpint (finish (agent)->kind, ==, TDAD_ANSWER_TIMED_OUT);
}

static void
add_each (const char *group, const char *const *names, GTestDataFunc test)
{
  for (guint i = 0; names[i] != NULL; i++) {
    g_autofree char *path = g_strjoin ("/", "/agent", group, names[i], NULL);
    g_test_add_data_func (path, names[i], test);
  }
}

int
main (int argc, char **argv)
{
  static const char *const ids[] = { "claude", "gemini", "codex", "opencode", "copilot", NULL };
  static const char *const dialogs[]
      = { "claude-trust", "claude-ask",    "gemini-trust", "gemini-ask",   "codex-trust",
          "codex-ask",    "copilot-trust", "copilot-ask",  "opencode-ask", NULL };

  shown = g_string_new (NULL);

  g_setenv ("TZ", "UTC", TRUE);
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  add_each ("work", ids, test_work);
  add_each ("quoted-limit", ids, test_quoted_limit);
  add_each ("dialog", dialogs, test_dialog);
  g_test_add_func ("/agent/failures", test_failures);
  g_test_add_func ("/agent/cursor-and-aider", test_cursor_and_aider);
  g_test_add_func ("/agent/lingering", test_lingering);
  g_test_add_data_func ("/agent/another-turn", "\"subtype\":\"init\"", test_result_is_not_final);
  g_test_add_data_func (
      "/agent/subagent",
      "\"subtype\":\"background_tasks_changed\",\"tasks\":[{\"task_type\":\"local_agent\"}]",
      test_result_is_not_final);
  g_test_add_func ("/agent/crash-has-its-cause", test_crash_has_its_cause);
  g_test_add_func ("/agent/odd-output", test_odd_output);
  g_test_add_func ("/agent/messages", test_messages);
  g_test_add_func ("/agent/takes-no-messages", test_takes_no_messages);
  g_test_add_func ("/agent/enter-waits-for-the-user", test_enter_waits_for_the_user);
  g_test_add_func ("/agent/deadline-in-a-dialog", test_deadline_in_a_dialog);
  return g_test_run ();
}
