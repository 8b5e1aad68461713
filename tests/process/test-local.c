#include "process/tdad-local.h"

#include <glib.h>
#include <unistd.h>

/* A descriptor may have a number that the child gets for another stream. */
static void
test_streams_can_change_places (void)
{
  if (g_test_subprocess ()) {
    int streams[] = { STDIN_FILENO, STDERR_FILENO, STDOUT_FILENO };
    TdadSpawn spawn = { .program = "/bin/sh",
                        .folder = "/",
                        .argv = (const char *[]){ "sh", "-c", "echo one; echo two >&2", NULL },
                        .environment = (const char *[]){ NULL },
                        .streams = streams,
                        .n_streams = G_N_ELEMENTS (streams) };
    pid_t pid = 0;

    g_assert_cmpint (tdad_local_spawn (&spawn, &pid), ==, 0);
    g_assert_cmpint (tdad_local_wait (pid), ==, 0);
    return;
  }
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_passed ();
  g_test_trap_assert_stdout ("*two*");
  g_test_trap_assert_stderr ("*one*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/local/streams-can-change-places", test_streams_can_change_places);
  return g_test_run ();
}
