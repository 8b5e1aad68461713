#include "agent/tdad-screen.h"

static void
test_draws (void)
{
  static const char *const cases[][2] = {
    { "a\r\nb\r\nc\r\nd", "b\nc\nd\n" },
    { "abcdefgh", "abcdef\ngh\n\n" },
    { "\033[1;31m❯\033[0m\033[3Gx\033]0;title\a\033P+q\033\\", "❯ x\n\n\n" },
    { "one\r\ntwo\033[2K\033[1A\033[2K\033[Gnew", "new\n\n\n" },
    { "abc\r\ndef\r\nghi\033[2;2H\033[J", "abc\nd\n\n" },
    { "a\r\nb\r\nc\033[1;2r\033[S", "b\n\nc\n" },
    { "a\033[99999999999;99999Hz\033[99999A\033[99999D\xff", "a\n\n     z\n" },
    { "old\033[?1049h\033[Hx", "x\n\n\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadScreen) screen = tdad_screen_new (6, 3);

    for (const char *byte = cases[i][0]; *byte != '\0'; byte++)
      tdad_screen_feed (screen, byte, 1);

    g_autofree char *text = tdad_screen_dup_text (screen);
    g_assert_cmpstr (text, ==, cases[i][1]);
  }
}

static void
test_survives_noise (void)
{
  static const char alphabet[] = "\033\033\033[[[;;0129ABCDEFGHJKLMSTXdr78?hl\n\r\t\b\xe4\xb8\x80";
  g_autoptr (TdadScreen) screen = tdad_screen_new (10, 4);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 200000; i++) {
    tdad_screen_feed (screen, &alphabet[g_rand_int_range (random, 0, sizeof alphabet)], 1);
    if (i % 1000 == 0)
      tdad_screen_resize (screen, g_rand_int_range (random, 0, 20),
                          g_rand_int_range (random, 0, 9));
  }

  g_autofree char *text = tdad_screen_dup_text (screen);
  g_assert_true (g_utf8_validate (text, -1, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/screen/draws", test_draws);
  g_test_add_func ("/screen/survives-noise", test_survives_noise);
  return g_test_run ();
}
