#include "../support/scratch.h"
#include "base/tdad-wait.h"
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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/process/all-output-arrives", test_all_output_arrives);
  g_test_add_func ("/process/keys-and-size-reach-the-terminal",
                   test_keys_and_size_reach_the_terminal);
  g_test_add_func ("/process/what-is-left-behind-is-stopped", test_what_is_left_behind_is_stopped);
  g_test_add_func ("/process/a-missing-program-is-named", test_a_missing_program_is_named);
  return g_test_run ();
}
