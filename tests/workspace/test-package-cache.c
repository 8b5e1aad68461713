#include "../support/scratch.h"
#include "base/tdad-file.h"
#include "process/tdad-command.h"
#include "workspace/worktree/tdad-package-cache.h"

static void
shell (const char *script)
{
  g_autoptr (TdadCommand) sh = tdad_command_run (
      scratch_root (), (const char *[]){ "sh", "-exc", script, NULL }, NULL, NULL);

  if (sh->exit_code != 0)
    g_error ("%s", sh->complaint);
}

/* One run of Auto-Pilot, during which @script happens. Returns whether the cache served. */
static gboolean
run (const char *script)
{
  g_autofree char *checkout = g_build_filename (scratch_root (), "checkout", NULL);
  g_autofree char *worktree = g_build_filename (scratch_root (), "worktree", NULL);
  g_autoptr (TdadPackageCopy) copy = tdad_package_copy_new (checkout, worktree, "app/node_modules");

  shell ("mkdir -p worktree/app");

  gboolean is_taken = tdad_package_copy_take_cached (copy);
  if (!is_taken) {
    shell ("cp -a checkout/app/node_modules worktree/app");
    tdad_package_copy_note_made (copy);
  }
  shell ("diff -r checkout worktree");
  shell (script);
  tdad_package_copy_put_away (copy);
  shell ("rm -rf worktree; test -f checkout/app/node_modules/p/1");
  return is_taken;
}

static void
test_serves_only_while_nothing_changes (void)
{
  static const char *const changes[] = {
    "cd worktree/app/node_modules/p; touch -r 1 ../t; echo b > 1; touch -r ../t 1; rm ../t",
    "rm worktree/app/node_modules/p/2",
    "echo new > checkout/app/node_modules/p/3",
    "rm -r worktree/app; ln -s ../checkout/app worktree/app",
  };

  shell ("mkdir -p checkout/app/node_modules/p checkout/app/node_modules/.cache;"
         "cd checkout/app/node_modules/p; seq 1000 | xargs touch; echo a > 1");
  g_assert_false (run ("echo planted > worktree/app/node_modules/.cache/x"));
  for (guint i = 0; i < G_N_ELEMENTS (changes); i++) {
    g_assert_true (run (changes[i]));
    g_assert_false (run (":"));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/package-cache/serves-only-while-nothing-changes",
                   test_serves_only_while_nothing_changes);
  return g_test_run ();
}
