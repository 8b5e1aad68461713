#include "../support/scratch.h"
#include "process/tdad-command.h"
#include "process/tdad-host.h"
#include "process/tdad-program.h"
#include "process/tdad-search-path.h"
#include "process/tdad-supervisor.h"
#include "process/tdad-wait.h"
#include <signal.h>

#define PATIENCE_MS 60000

static TdadProcess *
start (const char *script, TdadProcessFlags flags)
{
  return tdad_process_start (&(TdadLaunch){ .argv = (const char *[]){ "sh", "-c", script, NULL },
                                            .folder = "/",
                                            .flags = flags },
                             NULL);
}

static char *
run_to_end (TdadWaiter *waiter, TdadProcess *process)
{
  g_assert_cmpint (tdad_waiter_wait (waiter, process, PATIENCE_MS), ==, TDAD_WAIT_DONE);
  tdad_waiter_finish (waiter, process);
  return tdad_process_dup_tail (process);
}

static void
count_bytes (GBytes *bytes, gpointer total)
{
  *(gsize *)total += g_bytes_get_size (bytes);
}

static void
test_all_output_arrives (void)
{
  for (TdadProcessFlags flags = TDAD_PROCESS_DEFAULT; flags <= TDAD_PROCESS_PTY; flags++) {
    g_autoptr (TdadWaiter) waiter = tdad_waiter_new (NULL);
    g_autoptr (TdadProcess) process = start ("printf %0999997d 0; printf end >&2; exit 7", flags);
    gsize total = 0;

    tdad_process_forward_output (process, count_bytes, &total);

    g_autofree char *tail = run_to_end (waiter, process);
    g_assert_cmpuint (total, ==, 1000000);
    g_assert_true (g_str_has_suffix (tail, "00end"));
    g_assert_cmpint (tdad_process_get_exit_code (process), ==, 7);
  }
}

static void
test_keys_and_size_reach_the_terminal (void)
{
  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (NULL);
  g_autoptr (TdadProcess) process
      = start ("read line; echo \"<$line>\"; stty size", TDAD_PROCESS_PTY);

  tdad_process_resize (process, 132, 43);
  tdad_process_send (process, "hello\r", 6);

  g_autofree char *tail = run_to_end (waiter, process);
  assert_contains (tail, "<hello>\n43 132");
}

static void
test_what_is_left_behind_is_stopped (void)
{
  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (NULL);
  g_autoptr (TdadProcess) process = start ("trap '' TERM; setsid sleep 600 & echo $!", 0);
  g_autofree char *pid = run_to_end (waiter, process);

  g_assert_cmpint (kill ((pid_t)g_ascii_strtoll (pid, NULL, 10), 0), ==, -1);
}

static void
test_a_missing_program_is_named (void)
{
  g_autoptr (TdadWaiter) waiter = tdad_waiter_new (NULL);
  g_autoptr (TdadProcess) process = tdad_process_start (
      &(TdadLaunch){ .argv = (const char *[]){ "/no/program", NULL }, .folder = "/" }, NULL);
  g_autofree char *tail = run_to_end (waiter, process);

  assert_contains (tail, "/no/program");
  g_assert_cmpint (tdad_process_get_exit_code (process), ==, 127);
}

static void
test_a_missing_folder_is_named (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (tdad_process_start (
      &(TdadLaunch){ .argv = (const char *[]){ "sh", NULL }, .folder = "/no/folder" }, &error));
  assert_contains (error->message, "/no/folder");
}

static void
test_a_command_gets_its_words_and_input (void)
{
  g_autofree char *large = g_strnfill (100000, 'x');
  g_autoptr (GBytes) input = g_bytes_new_static ("in", 2);
  g_autoptr (TdadCommand) command = tdad_command_run (
      "/usr",
      (const char *[]){ "sh", "-c", "cat; echo \" <$0> ${#1} ${#2} $(pwd)\"; echo no >&2; exit 5",
                        "", large, large, NULL },
      input, NULL);
  g_autofree char *output = tdad_command_dup_text (command);

  g_assert_cmpstr (output, ==, "in <> 100000 100000 /usr");
  g_assert_cmpstr (command->complaint, ==, "no");
  g_assert_cmpint (command->exit_code, ==, 5);
  g_assert_null (tdad_search_path_find ("/usr"));
  g_assert_null (tdad_search_path_find ("no such program"));
}

static const struct {
  const char *path;
  GTestFunc run;
} tests[] = {
  { "/process/all-output-arrives", test_all_output_arrives },
  { "/process/keys-and-size-reach-the-terminal", test_keys_and_size_reach_the_terminal },
  { "/process/what-is-left-behind-is-stopped", test_what_is_left_behind_is_stopped },
  { "/process/a-missing-program-is-named", test_a_missing_program_is_named },
  { "/process/a-missing-folder-is-named", test_a_missing_folder_is_named },
  { "/process/a-command-gets-its-words-and-input", test_a_command_gets_its_words_and_input },
};

/* The way of the Flatpak. It comes last, since the connection stays. */
static void
test_all_that_through_the_server (void)
{
  g_autofree char *supervisor = tdad_program_find_own (TDAD_SUPERVISOR, NULL);
  GStrv environment = tdad_host_connect (
      (const char *[]){ "env", "ONLY_THERE=yes", "TDAD_SLACK_BOT_TOKEN=made-up", supervisor,
                        TDAD_SUPERVISOR_SERVE, NULL },
      NULL);

  g_assert_nonnull (environment);
  tdad_host_take_environment (environment);
  g_assert_cmpint (tdad_host_get_pid (), !=, getpid ());
  for (guint i = 0; i < G_N_ELEMENTS (tests); i++)
    tests[i].run ();

  g_autoptr (TdadCommand) command = tdad_command_run (
      "/", (const char *[]){ "sh", "-c", "echo $PPID $ONLY_THERE$TDAD_SLACK_BOT_TOKEN", NULL },
      NULL, NULL);
  g_autofree char *output = tdad_command_dup_text (command);
  g_assert_cmpint (g_ascii_strtoll (output, NULL, 10), !=, getpid ());
  g_assert_true (g_str_has_suffix (output, " yes"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add_func (tests[i].path, tests[i].run);
  g_test_add_func ("/process/all-that-through-the-server", test_all_that_through_the_server);
  return g_test_run ();
}
