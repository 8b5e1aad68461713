#include "base/tdad-json.h"
#include "proof/mutation/tdad-strength.h"

#define MEASURED "a();\nif (x >= 1)\n  return 0;\nb();\nif (y)\n  return 0;\nc();\n"

static TdadLineIndex *
index_text (const char *text)
{
  g_autoptr (GBytes) content = g_bytes_new_static (text, strlen (text));

  return tdad_line_index_new (content);
}

static const TdadLineIndex *
find_index (const char *file, gpointer index)
{
  return index;
}

/* Line 2 has two caught mutants, and line 6 one that survived. It has been stored and read. */
static TdadStrength *
make_strength (void)
{
  g_autoptr (TdadLineIndex) index = index_text (MEASURED);
  g_autoptr (TdadStrength) strength = tdad_strength_new ();
  TdadLineMark marks[] = { tdad_line_index_mark (index, 2), tdad_line_index_mark (index, 6) };

  marks[0].n_caught = 2;
  strength->challenge = TDAD_CHALLENGE_CAUGHT;
  strength->mutation = TDAD_MUTATION_MEASURED;
  strength->tests = g_strdup ("tests");
  g_array_append_vals (tdad_strength_ensure_marks (strength, "a.js"), marks, 2);
  tdad_strength_add_survivor (strength, "a.js", 6, "0", "0 + 1");

  g_autoptr (JsonObject) json = tdad_strength_to_json (strength);
  return tdad_strength_from_json (json);
}

static void
test_follows_its_lines_or_is_outdated (void)
{
  static const struct {
    const char *tests;
    const char *text;
    guint line; /* of the survivor; 0 if it is outdated */
  } cases[] = {
    { "tests", MEASURED, 6 },
    { "tests",
      "\xef\xbb\xbf"
      "a();\r\nif(x>=1)\r\n\treturn 0;\r\nb();\r\nif (y)\r\n\treturn 0;\r\nc();",
      6 },
    { "tests", "if (z)\n  return 0;\n" MEASURED, 8 },
    { "tests",
      "a();\nif (x >= 1)\n  return 0;\nb();\nif (z)\n  return 0;\nif (y)\n  return 0;\nc();\n", 8 },
    { "tests", "a();\nif (x >= 1)\n  return 1;\nb();\nif (y)\n  return 0;\nc();\n", 6 },
    { "tests", "a();\nif (x > 1)\n  return 0;\nb();\nif (y)\n  return 0;\nc();\n", 0 },
    { "tests", "a();\nif (x >= 1)\n  return 0;\nb();\nif (y)\n  return 1;\nc();\n", 0 },
    { "tests", NULL, 0 },
    { "other tests", MEASURED, 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadStrength) strength = make_strength ();
    g_autoptr (TdadLineIndex) index = cases[i].text != NULL ? index_text (cases[i].text) : NULL;
    gboolean fits = cases[i].line > 0;

    g_test_message ("case %u", i);
    tdad_strength_fit (strength, cases[i].tests, find_index, index);
    g_assert_cmpint (strength->mutation, ==,
                     fits ? TDAD_MUTATION_MEASURED : TDAD_MUTATION_OUTDATED);
    g_assert_cmpuint (tdad_strength_count_mutants (strength), ==, fits ? 3 : 0);
    g_assert_cmpint (strength->challenge, ==, TDAD_CHALLENGE_CAUGHT);
    if (fits)
      g_assert_cmpuint (((TdadSurvivor *)strength->survivors->pdata[0])->line, ==, cases[i].line);
  }
}

static void
assert_public_json (const TdadStrength *strength, const char *expected)
{
  g_autoptr (JsonObject) json = tdad_strength_to_public_json (strength);
  g_autoptr (JsonObject) wanted = tdad_json_parse (expected, NULL);

  g_assert_true (json_object_equal (json, wanted));
}

static void
test_public_json (void)
{
  g_autoptr (TdadStrength) none = tdad_strength_from_json (NULL);
  g_autoptr (TdadStrength) measured = make_strength ();

  assert_public_json (none, "{\"challenge\": null, \"mutants\": null, \"survivors\": []}");
  assert_public_json (measured,
                      "{\"challenge\": \"caught\", \"mutants\": 3, \"survivors\":"
                      " [{\"file\": \"a.js\", \"line\": 6, \"change\": \"0 to 0 + 1\"}]}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/strength/follows-its-lines-or-is-outdated",
                   test_follows_its_lines_or_is_outdated);
  g_test_add_func ("/strength/public-json", test_public_json);
  return g_test_run ();
}
