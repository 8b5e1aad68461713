#include "../support/scratch.h"
#include "base/tdad-json.h"

static void
test_formats_as_javascript_does (void)
{
  const char *text = "{\n"
                     "  \"b\": [\n    -0.1,\n    100.33333333333333,\n    1735600000000\n  ],\n"
                     "  \"a\": \"é/\\\"\\\\\\n\\u001b\",\n"
                     "  \"empty\": {},\n  \"none\": [],\n  \"null\": null,\n  \"yes\": true\n"
                     "}";
  g_autoptr (JsonObject) json = tdad_json_parse (text, NULL);
  g_autofree char *formatted = tdad_json_format (json);

  g_assert_cmpstr (formatted, ==, text);
}

static void
test_strings_survive (void)
{
  static const char *const cases[][2] = {
    { "{\"s\": \"\\ud83d\\ude42\"}", "🙂" },
    { "{\"s\": \"\\ud83d\\u001b!\"}", "\uFFFD\033!" },
    { "{\"s\": \"a\\u0000b\"}", "a\uFFFDb" },
    { "{\"s\": \"\\\\ud83d\"}", "\\ud83d" },
    { "{\"s\": \"http://x/* ,]\", /* c */ } // d", "http://x/* ,]" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (JsonObject) json = tdad_json_parse (cases[i][0], NULL);
    g_assert_cmpstr (tdad_json_get_string (json, "s"), ==, cases[i][1]);
  }
}

static void
test_numbers_survive (void)
{
  g_autoptr (JsonObject) json
      = tdad_json_parse ("{\"a\": -1.5e-7, \"b\": 1e+21, \"c\": -0.5, \"d\": 1E2}", NULL);

  g_assert_cmpfloat (tdad_json_get_number (json, "a", 0), ==, -1.5e-7);
  g_assert_cmpfloat (tdad_json_get_number (json, "b", 0), ==, 1e21);
  g_assert_cmpfloat (tdad_json_get_number (json, "c", 0), ==, -0.5);
  g_assert_cmpfloat (tdad_json_get_number (json, "d", 0), ==, 100);
}

static void
test_every_cut_is_refused (void)
{
  const char *whole = "{\"a\": [1, {\"b\": \"x\\u00e9\\\"\"}, true], \"c\": {}}";

  for (gsize length = 0; length < strlen (whole); length++) {
    g_autofree char *cut = g_strndup (whole, length);
    g_autoptr (GError) error = NULL;

    g_assert_null (tdad_json_parse (cut, &error));
    g_assert_nonnull (error);
  }
}

static void
test_errors_give_the_line (void)
{
  static const char *const texts[] = { "{\n\"a\": \"C:\\Users\"}",
                                       "{\n\"a\": \"\\222\"}",
                                       "{\n\"a\" 1}",
                                       "{}\n{}",
                                       "{\n'a': 1}",
                                       "{\n“a”: 1}",
                                       "{\n\"a\": [1 2]}",
                                       "{\n\"a\": x}" };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (tdad_json_parse (texts[i], &error));
    assert_contains (error->message, "line 2");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/formats-as-javascript-does", test_formats_as_javascript_does);
  g_test_add_func ("/json/strings-survive", test_strings_survive);
  g_test_add_func ("/json/numbers-survive", test_numbers_survive);
  g_test_add_func ("/json/every-cut-is-refused", test_every_cut_is_refused);
  g_test_add_func ("/json/errors-give-the-line", test_errors_give_the_line);
  return g_test_run ();
}
