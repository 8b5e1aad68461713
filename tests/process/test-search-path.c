#include "process/tdad-command.h"
#include "process/tdad-environment.h"
#include "process/tdad-search-path.h"
#include <glib/gstdio.h>

static void
write_program (const char *name, const char *text)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents_full (path, text, -1, 0, 0700, NULL));
}

static gpointer
dup_path (gpointer data)
{
  return tdad_search_path_dup ();
}

/* The shell is asked once in a process, so each test has its own. */
static gboolean
enter_subprocess (void)
{
  if (g_test_subprocess ())
    return TRUE;
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_test_trap_assert_passed ();
  return FALSE;
}

static void
ask (const char *script)
{
  g_autofree char *shell = g_build_filename (g_get_home_dir (), "shell", NULL);

  write_program ("shell", script);
  g_setenv ("SHELL", shell, TRUE);
  g_setenv ("PATH", "/ours", TRUE);
  tdad_search_path_ask_login_shell ();
}

static void
test_adds_folders (void)
{
  if (!enter_subprocess ())
    return;
  write_program ("bin/helper", "#!/bin/sh\necho \"$PATH\"\n");
  ask ("#!/bin/sh\nprintf Welcome; PATH=$PWD/bin:.:/ours; eval \"$4\"; echo Goodbye\n");

  g_autofree char *path = g_thread_join (g_thread_new (NULL, dup_path, NULL));
  g_autofree char *expected = g_strconcat ("/ours:", g_get_home_dir (), "/bin", NULL);
  g_autofree char *found = tdad_search_path_find ("helper");
  g_autoptr (TdadCommand) helper
      = tdad_command_run ("/", (const char *[]){ "helper", NULL }, NULL, NULL);
  g_autofree char *seen = tdad_command_dup_text (helper);
  g_assert_cmpstr (path, ==, expected);
  g_assert_true (g_str_has_suffix (found, "/bin/helper"));
  g_assert_cmpstr (seen, ==, expected);

  /* As for a project's virtual environment. */
  g_auto (GStrv) variables = tdad_environment_prepend (NULL, "PATH", ":", "/venv");
  g_autofree char *extended = g_strconcat ("PATH=/venv:", expected, NULL);
  g_assert_cmpstr (variables[0], ==, extended);
}

static void
test_shell_hangs (void)
{
  if (!enter_subprocess ())
    return;
  ask ("#!/bin/sh\nexec /bin/sleep 600\n");

  g_autofree char *at_once = tdad_search_path_dup ();
  g_autofree char *in_the_end = g_thread_join (g_thread_new (NULL, dup_path, NULL));
  g_assert_cmpstr (at_once, ==, "/ours");
  g_assert_cmpstr (in_the_end, ==, "/ours");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/search-path/adds-folders", test_adds_folders);
  g_test_add_func ("/search-path/shell-hangs", test_shell_hangs);
  return g_test_run ();
}
