#include "project/tdad-copies.h"

#include "../support/scratch.h"
#include "base/tdad-file.h"

static void
test_names (void)
{
  static const char *const cases[][2] = {
    { "test/a.test.ts", "test/a.test.ts.txt" },
    { "conftest.py", "conftest.py.txt" },
    { "package.json", "package.json.txt" },
    { "a.js.txt", "a.js.txt.txt" },
    { "notes.txt", "notes.txt" },
    { "logo.png", "logo.png" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *copy = tdad_copies_dup_path (cases[i][0]);
    g_assert_cmpstr (copy, ==, cases[i][1]);
  }
}

static void
assert_holds (const char *path, const char *wanted)
{
  g_autofree char *text = tdad_file_read_text (scratch_root (), path, NULL);

  g_assert_cmpstr (text, ==, wanted);
}

static void
test_folder (void)
{
  static const char *const paths[] = { "lib.js/a.js", "lib.js/a.js.txt", "notes.txt" };

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    scratch_write (paths[i], paths[i]);

  tdad_copies_rename_below (scratch_root ());
  assert_holds ("lib.js/a.js", NULL);
  assert_holds ("lib.js/a.js.txt", "lib.js/a.js");

  tdad_copies_rename_back_below (scratch_root ());
  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    assert_holds (paths[i], paths[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/copies/names", test_names);
  g_test_add_func ("/copies/folder", test_folder);
  return g_test_run ();
}
