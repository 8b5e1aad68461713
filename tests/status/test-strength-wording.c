#include "status/tdad-strength-wording.h"

#define NOW "new();\nif (a)\n  return 0;\nif (b)\n  return 0;\nend();\n"
#define HEADING "--- a/my app.js\t\n+++ b/my app.js\t\n"
#define MARK "! No test fails if “0” becomes “1”\n"

static void
test_marks_go_below_their_added_lines (void)
{
  static const struct {
    const char *diff;
    const char *marked; /* NULL if it stays as it is */
  } cases[] = {
    /* An old commit, in which the line was the fourth, and looked like another. */
    { HEADING "@@ -1 +1,5 @@\n+if (a)\n+  return 0;\n+if (b)\n+  return 0;\n end();\n",
      HEADING "@@ -1 +1,5 @@\n+if (a)\n+  return 0;\n+if (b)\n+  return 0;\n" MARK " end();\n" },
    { HEADING "@@ -4,2 +4,2 @@\n if (b)\n-  return 2;\n+  return 0;\n--- a/b.js\n+++ b/b.js\n@@ "
              "-0,0 +1 @@\n+  return 0;\n",
      HEADING "@@ -4,2 +4,2 @@\n if (b)\n-  return 2;\n+  return 0;\n" MARK
              "--- a/b.js\n+++ b/b.js\n@@ -0,0 +1 @@\n+  return 0;\n" },
    { HEADING "@@ -4,2 +4,3 @@\n if (b)\n   return 0;\n+end();\n", NULL },
    { HEADING "@@ -1 +4000000000 @@\n+other();\n", NULL },
    { "", NULL },
  };
  g_autoptr (GBytes) content = g_bytes_new_static (NOW, strlen (NOW));
  g_autoptr (TdadLineIndex) index = tdad_line_index_new (content);
  g_autoptr (TdadStrength) strength = tdad_strength_new ();
  TdadLineMark mark = tdad_line_index_mark (index, 5);

  g_array_append_val (tdad_strength_ensure_marks (strength, "my app.js"), mark);
  tdad_strength_add_survivor (strength, "my app.js", 5, "0", "1");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *marked = tdad_strength_mark_diff (strength, cases[i].diff);

    g_assert_cmpstr (marked, ==, cases[i].marked != NULL ? cases[i].marked : cases[i].diff);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/strength-wording/marks-go-below-their-added-lines",
                   test_marks_go_below_their_added_lines);
  return g_test_run ();
}
