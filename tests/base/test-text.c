#include "base/tdad-path.h"
#include "base/tdad-text.h"

static void
assert_text (char *actual, const char *expected)
{
  g_assert_cmpstr (actual, ==, expected);
  g_free (actual);
}

static void
test_output_becomes_plain (void)
{
  const char output[] = "\033[1;31mred\033[0m\r\n\033]8;;http://x\033\\link\a\033(B\t\xff\0!\033[";

  assert_text (tdad_text_from_output (output, sizeof output - 1), "red\nlink\t\uFFFD\uFFFD!");
}

static void
test_line_is_cut_between_characters (void)
{
  assert_text (tdad_text_to_line (" ää\nöö ", 5), "ää öö");
  assert_text (tdad_text_to_line ("ääöö", 3), "ää…");
}

static void
test_fill_never_looks_inside_a_value (void)
{
  assert_text (tdad_text_fill ("{a} { {b}} {c}", "a", "{b}", "b", "B", NULL), "{b} { B} {c}");
}

static void
test_normal_paths (void)
{
  assert_text (tdad_path_normalize ("./a\\b//c/../d/"), "a/b/d");
  assert_text (tdad_path_normalize ("a/.."), "");
  assert_text (tdad_path_normalize ("..a/b.."), "..a/b..");
  assert_text (tdad_path_normalize ("a/../../b"), NULL);
  assert_text (tdad_path_normalize ("/a"), NULL);
  assert_text (tdad_path_normalize ("c:\\a"), NULL);
}

static void
test_import_paths (void)
{
  assert_text (tdad_path_for_import ("a/b", "a/b/x.js"), "./x.js");
  assert_text (tdad_path_for_import ("a/b", "a/bc/x.js"), "../bc/x.js");
  assert_text (tdad_path_for_import ("a/b/c", "x.js"), "../../../x.js");
  assert_text (tdad_path_for_import (".", ".tdad/x.js"), "./.tdad/x.js");
  assert_text (tdad_path_for_import ("a/b", "a/b"), "./");
  assert_text (tdad_path_for_import ("a/b", "a"), "../");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text/output-becomes-plain", test_output_becomes_plain);
  g_test_add_func ("/text/line-is-cut-between-characters", test_line_is_cut_between_characters);
  g_test_add_func ("/text/fill-never-looks-inside-a-value", test_fill_never_looks_inside_a_value);
  g_test_add_func ("/path/normal", test_normal_paths);
  g_test_add_func ("/path/import", test_import_paths);
  return g_test_run ();
}
