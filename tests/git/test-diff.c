#include "git/tdad-diff.h"
#include <string.h>

static void
test_file (void)
{
  static const struct {
    const char *path;
    const char *before;
    const char *after;
    gsize after_size; /* if it holds a NUL */
    const char *diff;
  } cases[] = {
    { "a é", "one\r\n", "one\ntwo\r\n", 0, "--- a/a é\n+++ b/a é\n@@ -1 +1,2 @@\n one\n+two\n" },
    /* A terminal would show neither call. */
    { "a", NULL, "/*\033]*/ run();\n//\rrun(); \xe9\n", 0,
      "--- /dev/null\n+++ b/a\n@@ -0,0 +1,2 @@\n+/*‹U+001B›]*/ run();\n+//‹U+000D›run(); "
      "‹0xE9›\n" },
    { "a", "x", "x\0y", 3, "--- a/a\n+++ b/a\nBinary files a/a and b/a differ\n" },
    { "a\n+++ b", "x\n", NULL, 0, "--- \"a/a\\n+++ b\"\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    const char *old = cases[i].before;
    const char *now = cases[i].after;
    g_autoptr (GBytes) before = old ? g_bytes_new (old, strlen (old)) : NULL;
    g_autoptr (GBytes) after
        = now ? g_bytes_new (now, MAX (cases[i].after_size, strlen (now))) : NULL;
    g_autofree char *diff = tdad_diff_file (cases[i].path, before, after, NULL);

    g_assert_cmpstr (diff, ==, cases[i].diff);
  }
}

/* git lists `10` before `2`, and leaves out what has not changed. */
static void
test_batch (void)
{
  g_autoptr (TdadDiffBatch) batch = tdad_diff_batch_new ();
  g_autoptr (GBytes) before = g_bytes_new_static ("diff --git a/1 b/1\n", 19);

  for (guint i = 0; i < 12; i++) {
    g_autofree char *name = g_strdup_printf ("f%u", i);
    g_autoptr (GBytes) after = g_bytes_new (name, strlen (name));

    tdad_diff_batch_add (batch, name, before, i == 3 ? before : after);
  }

  g_autoptr (GPtrArray) diffs = tdad_diff_batch_run (batch, NULL);
  g_assert_cmpuint (diffs->len, ==, 12);
  for (guint i = 0; i < 12; i++) {
    g_autofree char *changed = g_strdup_printf ("--- a/f%u\n+++ b/f%u\n@@ -1 +1 @@\n-diff --git "
                                                "a/1 b/1\n+f%u\n\\ No newline at end of file\n",
                                                i, i, i);

    g_assert_cmpstr (diffs->pdata[i], ==, i == 3 ? "--- a/f3\n+++ b/f3\n" : changed);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/diff/file", test_file);
  g_test_add_func ("/diff/batch", test_batch);
  return g_test_run ();
}
