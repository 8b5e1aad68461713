#include "base/tdad-file.h"
#include "process/tdad-program.h"

static gboolean reads_at_exit;

/* Stands for a thread that is still working when main() has returned. With this priority it runs
 * after the destructor that unregisters the built-in files. */
__attribute__ ((destructor (101))) static void
read_at_exit (void)
{
  if (reads_at_exit && *tdad_resource_get_text ("resources/gherkin/keywords.txt") != '\0')
    g_print ("still there\n");
}

static void
test_built_in_files_outlive_main (void)
{
  if (g_test_subprocess ()) {
    tdad_program_init ();
    reads_at_exit = TRUE;
    return;
  }
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_passed ();
  g_test_trap_assert_stdout ("*still there*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/program/built-in-files-outlive-main", test_built_in_files_outlive_main);
  return g_test_run ();
}
