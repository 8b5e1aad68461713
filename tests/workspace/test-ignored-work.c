#include "../support/scratch.h"
#include "base/tdad-file.h"
#include "project/tdad-copies.h"
#include "workspace/worktree/tdad-ignored-work.h"

static gboolean
has_copy (const char *path)
{
  g_autofree char *folder = g_build_filename (scratch_root (), ".tdad/state/ignored/job-0", NULL);
  g_autofree char *copy = tdad_copies_dup_path (path);

  return tdad_file_exists (folder, copy);
}

static void
test_an_only_copy_is_never_pruned (void)
{
  g_autofree char *worktree = g_build_filename (scratch_root (), "worktree", NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();

  scratch_write ("worktree/local.js", "the agent's");
  scratch_write ("worktree/taken.js", "adopted");
  scratch_write ("worktree/test.db", "rows");
  scratch_write ("taken.js", "adopted");
  g_ptr_array_add (paths, "local.js");
  g_ptr_array_add (paths, "taken.js");
  g_ptr_array_add (paths, "test.db");
  for (guint i = 0; i < 90; i++) {
    g_autofree char *job = g_strdup_printf ("job-%u", i);

    g_assert_true (tdad_ignored_work_keep (scratch_root (), job, worktree, paths, NULL));
    g_assert_true (i >= 30 || (has_copy ("taken.js") && has_copy ("test.db")));
  }
  g_assert_true (has_copy ("local.js"));
  g_assert_false (has_copy ("taken.js") || has_copy ("test.db"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/ignored-work/an-only-copy-is-never-pruned", test_an_only_copy_is_never_pruned);
  return g_test_run ();
}
