#include "ui/model/tdad-patch.h"

static char *
describe (const char *diff)
{
  g_autoptr (GPtrArray) patches = tdad_patch_parse_all (diff);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < patches->len; i++) {
    const TdadPatch *patch = patches->pdata[i];

    g_string_append_printf (text, "%s%s%s +%u -%u in %u; ", patch->path,
                            patch->is_new ? " new" : "", patch->is_deleted ? " deleted" : "",
                            patch->n_added, patch->n_removed, patch->lines->len);
  }
  return g_string_free (text, FALSE);
}

static void
test_lines_that_look_like_headings (void)
{
  g_autofree char *text = describe ("--- a/schema.sql\n+++ b/schema.sql\n@@ -1,2 +1,2 @@\n"
                                    "--- a comment\n+++ another\n same\n"
                                    "--- a/old.txt\n+++ /dev/null\n@@ -1 +0,0 @@\n-gone\n"
                                    "\\ No newline at end of file\n");

  g_assert_cmpstr (text, ==, "schema.sql +1 -1 in 4; old.txt deleted +0 -1 in 2; ");
}

static void
test_commit (void)
{
  g_autofree char *text = describe (
      "diff --git a/.tdad/a b.js b/.tdad/a b.js\nnew file mode 100644\n"
      "--- /dev/null\n+++ b/.tdad/a b.js\t\n@@ -0,0 +1 @@\n+new\n"
      "diff --git a/logo.png b/logo.png\nBinary files a/logo.png and b/logo.png differ\n"
      "diff --git a/app.js b/app.js\n--- a/app.js\n+++ b/app.js\n@@ -3 +3 @@ f\n-a\n+b");

  g_assert_cmpstr (text, ==,
                   "logo.png +0 -0 in 1; app.js +1 -1 in 3; .tdad/a b.js new +1 -0 in 2; ");
}

static void
test_damaged (void)
{
  g_autofree char *text = describe ("+++ b/x\n@@ \n\xff\n--- \n@@ -9,99 +\n+cut");

  g_assert_cmpstr (text, ==, " +1 -0 in 2; ");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/patch/lines-that-look-like-headings", test_lines_that_look_like_headings);
  g_test_add_func ("/patch/commit", test_commit);
  g_test_add_func ("/patch/damaged", test_damaged);
  return g_test_run ();
}
