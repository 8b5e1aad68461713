#include "ui/diff/tdad-diff-wording.h"

#define GIT(path) "diff --git a/" path " b/" path "\n"
#define NAMES(path) "--- a/" path "\n+++ b/" path "\n"

static char *
describe_files (const char *diff)
{
  g_autoptr (TdadPatch) patch = tdad_patch_parse (diff);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < patch->files->len; i++) {
    const TdadPatchFile *file = tdad_patch_get_file (patch, i);
    g_autofree char *words = tdad_diff_describe_file (file);

    g_string_append_printf (text, "%s%s%s%s", i > 0 ? "; " : "", words,
                            file->lines->len ? "" : ": ",
                            file->lines->len ? "" : tdad_diff_describe_no_lines (file));
  }
  return g_string_free (text, FALSE);
}

static void
test_files (void)
{
  static const char *const cases[][2] = {
    { "", "" },
    { "commit 1234\n\n    --- not a file\n", "" },
    { NAMES ("a.sql") "@@ -1,2 +1,2 @@\n--- a comment\n+++ another\n same\n"
                      "--- a/old.txt\n+++ /dev/null\n@@ -1 +0,0 @@\n-gone\n\\ No newline\n",
      "a.sql, 1 added, 1 removed; old.txt, Deleted, 0 added, 1 removed" },
    { GIT ("a b.js") "new file mode 100755\n--- /dev/null\n+++ b/a b.js\t\n@@ -0,0 +1 @@\n+new",
      "a b.js, New · Executable, 1 added, 0 removed" },
    { GIT ("a b/c.png") "Binary files a/a b/c.png and b/a b/c.png differ\n",
      "a b/c.png, 0 added, 0 removed: A binary file, which cannot be shown." },
    { GIT ("run") "old mode 100755\nnew mode 100644\n" NAMES ("../b.js") "@@ -1 +1 @@\n-a\n+b\n",
      "run, No longer executable, 0 added, 0 removed: Its content is unchanged.; "
      "../b.js, 1 added, 1 removed" },
    { GIT ("empty") "new file mode 100644\n" GIT ("void") "deleted file mode 100644\n",
      "empty, New, 0 added, 0 removed: An empty file.; "
      "void, Deleted, 0 added, 0 removed: An empty file." },
    { "diff --git a/a.js b/lib/b.js\nsimilarity index 90%\nrename from a.js\nrename to lib/b.js\n"
      "--- a/a.js\n+++ b/lib/b.js\n@@ -1 +1 @@\n-a\n+b\n",
      "lib/b.js, Renamed from a.js, 1 added, 1 removed" },
    { "diff --git a/a \"b/\\303\\251\"\ncopy from a\ncopy to \"\\303\\251\"\n",
      "é, Copied from a, 0 added, 0 removed: Its content is unchanged." },
    { "diff --git \"a/q\\\"\\n\\377\" \"b/q\\\"\\n\\377\"\nnew file mode 120000\n"
      "--- /dev/null\n+++ \"b/q\\\"\\n\\377\"\n@@ -0,0 +1 @@\n+/etc\n",
      "q\"‹U+000A›‹0xFF›, New · Symbolic link, 1 added, 0 removed" },
    { GIT ("empty") "new file mode 100644\nindex 0000000..e69de29\n--- /dev/null\n+++ b/b\n",
      "empty, New, 0 added, 0 removed: An empty file.; b, New, 0 added, 0 removed: An empty "
      "file." },
    { NAMES ("big.js") "# It is too large\n", "big.js, 0 added, 0 removed: It is too large" },
    { "--- a/a.js\r\n+++ b/a.js\r\n@@ -1 +1 @@\r\n-a\r\n+b\r\n", "a.js, 1 added, 1 removed" },
    /* A hunk that is shorter than it says does not swallow the next file. */
    { GIT ("a") NAMES ("a") "@@ -1,99 +1,99 @@\n+cut\n" GIT ("b") NAMES ("b") "@@ -1 +1 @@\n-b\n",
      "a, 1 added, 0 removed; b, 0 added, 1 removed" },
    { "+++ b/x\n@@ \n\xff\n--- \n@@ -9,99 +\n+cut", ", 1 added, 0 removed" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = describe_files (cases[i][0]);

    g_assert_cmpstr (text, ==, cases[i][1]);
  }
}

static void
test_order (void)
{
  static const struct {
    const char *path;
    TdadPatchGroup group;
  } files[] = {
    { "src/z.js", TDAD_PATCH_APP },
    { "src/a.proof.json", TDAD_PATCH_APP },
    { ".tdad/workflows/a/a.test.js", TDAD_PATCH_TESTS },
    { ".tdad/config.json", TDAD_PATCH_TESTS },
    { "README.md", TDAD_PATCH_OTHER },
    { ".tdad/workflows/a/a.proof.json", TDAD_PATCH_GENERATED },
    { "web/yarn.lock", TDAD_PATCH_GENERATED },
  };
  static const guint shuffled[] = { 5, 2, 4, 0, 6, 3, 1 };
  g_autoptr (GString) diff = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    g_string_append_printf (diff, NAMES ("%s"), files[shuffled[i]].path, files[shuffled[i]].path);

  g_autoptr (TdadPatch) patch = tdad_patch_parse (diff->str);
  for (guint i = 0; i < G_N_ELEMENTS (files); i++) {
    g_assert_cmpstr (tdad_patch_get_file (patch, i)->path, ==, files[i].path);
    g_assert_cmpint (tdad_patch_get_file (patch, i)->group, ==, files[i].group);
  }
}

static void
test_lines (void)
{
  g_autoptr (TdadPatch) patch = tdad_patch_parse (
      NAMES ("a") "@@ -3,4 +7,3 @@ f\n a\r\n\n-b\r\n+b\n! No test runs it\n-c\n"
                  "@@ -20 +23 @@\n-end\n\\ No newline at end of file\n+end\u200b\n");
  const TdadPatchFile *file = tdad_patch_get_file (patch, 0);
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < (int)file->lines->len; i++) {
    const TdadPatchLine *line = tdad_patch_file_get_line (file, i);
    const char *ending = tdad_diff_describe_ending (line, file->has_mixed_endings);

    g_assert_cmpuint (line->length, ==, strlen (line->text));
    g_string_append_printf (text, "%u %u opens %u: %s|%s\n", line->old_number, line->new_number,
                            tdad_patch_file_find_number (file, i), line->text,
                            ending ? ending : "");
  }
  g_assert_cmpstr (text->str, ==,
                   "0 0 opens 7: @@ -3,4 +7,3 @@ f|\n"
                   "3 7 opens 7: a|\n"
                   "4 8 opens 8: |\n"
                   "5 0 opens 9: b|CRLF\n"
                   "0 9 opens 9: b|\n"
                   "6 0 opens 9: c|\n"
                   "0 0 opens 23: @@ -20 +23 @@|\n"
                   "20 0 opens 23: end|no newline at end of file\n"
                   "0 23 opens 23: end‹U+200B›|\n");
  g_assert_cmpuint (tdad_patch_file_find_number (file, -1), ==, 9);
  g_assert_cmpint (g_array_index (file->marks, TdadPatchMark, 0).line, ==, 4);
  g_assert_cmpstr (g_array_index (file->marks, TdadPatchMark, 0).text, ==, "No test runs it");
}

static void
test_crlf_throughout_is_not_remarked (void)
{
  g_autoptr (TdadPatch) patch = tdad_patch_parse (NAMES ("a") "@@ -1 +1 @@\n-a\r\n+b\r\n");

  g_assert_false (tdad_patch_get_file (patch, 0)->has_mixed_endings);
}

static void
test_open_comments (void)
{
  static const struct {
    const char *lines;
    const char *start;
    const char *end;
    gboolean is_open;
  } cases[] = {
    { "+ * Words.\n+ */\n+run();\n", "/*", "*/", TRUE },
    { "+run();\n+/* Words.\n+ */\n", "/*", "*/", FALSE },
    { "+glob('**/a');\n", "/*", "*/", FALSE },
    { "+  Words.\n+  '''\n", "'''", "'''", TRUE },
    { "+  Words.'''\n", "'''", "'''", TRUE },
    { "+def f():\n+  '''\n", "'''", "'''", FALSE },
    { "+  '''Words.'''\n", "'''", "'''", FALSE },
    { "+text = f'''\n", "'''", "'''", FALSE },
    { "+ */\n", NULL, NULL, FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *diff = g_strconcat (NAMES ("a") "@@ -9,0 +9,9 @@\n", cases[i].lines, NULL);
    g_autoptr (TdadPatch) patch = tdad_patch_parse (diff);
    const char *found = tdad_patch_file_find_open_comment (tdad_patch_get_file (patch, 0), 1,
                                                           cases[i].start, cases[i].end);

    g_assert_cmpstr (found, ==, cases[i].is_open ? cases[i].start : NULL);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/patch/files", test_files);
  g_test_add_func ("/patch/order", test_order);
  g_test_add_func ("/patch/lines", test_lines);
  g_test_add_func ("/patch/crlf-throughout", test_crlf_throughout_is_not_remarked);
  g_test_add_func ("/patch/open-comments", test_open_comments);
  return g_test_run ();
}
