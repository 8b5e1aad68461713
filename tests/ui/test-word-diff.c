#include "ui/diff/tdad-word-diff.h"

/* With brackets around the changed words. */
static char *
mark (const char *text, const char *other)
{
  g_autoptr (GArray) ranges = tdad_word_diff (text, other);
  GString *marked = g_string_new (text);

  for (guint i = ranges->len; i-- > 0;) {
    g_string_insert_c (marked, g_array_index (ranges, TdadTextRange, i).end, ']');
    g_string_insert_c (marked, g_array_index (ranges, TdadTextRange, i).start, '[');
  }
  return g_string_free (marked, FALSE);
}

static char *
unmark (const char *marked)
{
  g_auto (GStrv) parts = g_strsplit_set (marked, "[]", -1);

  return g_strjoinv ("", parts);
}

static void
test_words (void)
{
  static const char *const cases[][2] = {
    { "", "" },
    { "same", "same" },
    { "return sum > 50;", "return sum >[=] 50;" },
    { "total = [price] * [2];", "total = [net_price] * [20];" },
    { "call(a);", "call(a[, b, c]);" },
    { "say([one two three], loudly)", "say([four five six], loudly)" },
    { "[  ]indented();", "[\t]indented();" },
    { "name = '[Grüße]';", "name = '[Größe]';" },
    { "日本[語]です", "日本[人]です" },
    { "isAdmin();", "isAdmin[‹U+200B›]();" },
    /* Too little in common. */
    { "import fs from 'fs';", "throw new RangeError(message);" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *before = unmark (cases[i][0]);
    g_autofree char *after = unmark (cases[i][1]);
    g_autofree char *marked_before = mark (before, after);
    g_autofree char *marked_after = mark (after, before);

    g_assert_cmpstr (marked_before, ==, cases[i][0]);
    g_assert_cmpstr (marked_after, ==, cases[i][1]);
  }
}

static void
test_long_line (void)
{
  g_autofree char *dots = g_strnfill (9000, '.');
  g_autofree char *before = g_strconcat (dots, "old", dots, NULL);
  g_autofree char *after = g_strconcat (dots, "new", dots, NULL);
  g_autoptr (GArray) ranges = tdad_word_diff (after, before);

  g_assert_cmpuint (ranges->len, ==, 1);
  g_assert_cmpuint (g_array_index (ranges, TdadTextRange, 0).start, ==, 9000);
  g_assert_cmpuint (g_array_index (ranges, TdadTextRange, 0).end, ==, 9003);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/word-diff/words", test_words);
  g_test_add_func ("/word-diff/long-line", test_long_line);
  return g_test_run ();
}
