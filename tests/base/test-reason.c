#include "base/tdad-reason.h"

/* Takes @reason. */
static void
assert_worded (char *reason, const char *expected)
{
  g_autofree char *text = tdad_reason_word (reason);

  g_assert_cmpstr (text, ==, expected);
  g_free (reason);
}

static void
test_wording (void)
{
  g_autofree char *inner = tdad_reason_new_plural ("%u test", "%u tests", 2, 2);

  assert_worded (NULL, NULL);
  assert_worded (g_strdup ("plain, 100%s"), "plain, 100%s");
  assert_worded (tdad_reason_new ("%s failed in %s", inner, "ü.js"), "2 tests failed in ü.js");
  assert_worded (tdad_reason_new_plural ("%u test", "%u tests", 1, 1), "1 test");
  assert_worded (tdad_reason_join (g_strdup ("a"), tdad_reason_join (NULL, g_strdup ("b"))),
                 "a; b");
}

static void
test_arguments_stay_text (void)
{
  assert_worded (tdad_reason_new ("said: %s", "%s %n 3:abc"), "said: %s %n 3:abc");
  assert_worded (tdad_reason_new ("said: %s", "two\nlines \033[31mred"), "said: two lines red");
  assert_worded (tdad_reason_new ("said: %s", "\0373:a\nb0:1:0"), "said: a b");
}

static void
test_reordered_translation (void)
{
  assert_worded (g_strdup ("\0379:%2$s %1$s0:1:01:a1:b"), "b a");
}

static void
test_damage_is_harmless (void)
{
  g_autofree char *whole = tdad_reason_new ("%s and %u", "text", 12);

  for (gsize length = 0; length < strlen (whole); length++) {
    g_autofree char *cut = g_strndup (whole, length);
    g_autofree char *text = tdad_reason_word (cut);

    g_assert_null (strstr (text, "12"));
  }
}

static void
test_joined_reasons_come_apart (void)
{
  g_autofree char *all = tdad_reason_join (
      tdad_reason_join (g_strdup ("plain; text"), tdad_reason_new ("%s and %u", "a; b", 2)),
      tdad_reason_new ("last"));
  g_auto (GStrv) parts = tdad_reason_word_each (all);
  g_auto (GStrv) none = tdad_reason_word_each (NULL);

  g_assert_cmpstrv (parts, ((const char *[]){ "plain; text", "a; b and 2", "last", NULL }));
  g_assert_null (none[0]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reason/wording", test_wording);
  g_test_add_func ("/reason/arguments-stay-text", test_arguments_stay_text);
  g_test_add_func ("/reason/reordered", test_reordered_translation);
  g_test_add_func ("/reason/each", test_joined_reasons_come_apart);
  g_test_add_func ("/reason/damage", test_damage_is_harmless);
  return g_test_run ();
}
