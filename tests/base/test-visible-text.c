#include "base/tdad-visible-text.h"
#include <string.h>

static void
test_spelling (void)
{
  /* NULL is the text as it was. */
  static const struct {
    const char *text;
    const char *visible;
    const char *printable;
  } cases[] = {
    { "", NULL, NULL },
    { "a\tb\r\nc\n", NULL, NULL },
    { "Grüße 日本語 שלום", NULL, NULL },
    { "a\xe2\x80\xae"
      "b\xe2\x80\xac",
      "a‹U+202E›b‹U+202C›", NULL },
    { "is\u200bAdmin\u00a0\ufeff", "is‹U+200B›Admin‹U+00A0›‹U+FEFF›", NULL },
    { "let \u3164 = 1;\u2028", "let ‹U+3164› = 1;‹U+2028›", NULL },
    { "a\U000E0041\U000E0100\ufe0f", "a‹U+E0041›‹U+E0100›‹U+FE0F›", NULL },
    { "❤\ufe0f 👩\u200d💻", NULL, NULL },
    { "❤\ufe0f\ufe0f 👩\u200d", "❤\ufe0f‹U+FE0F› 👩‹U+200D›", NULL },
    { "// a\rrun();", "// a‹U+000D›run();", "// a‹U+000D›run();" },
    { "\033[8mx\x7f", "‹U+001B›[8mx‹U+007F›", "‹U+001B›[8mx‹U+007F›" },
    { "caf\xe9 \xed\xa0\x80\xc3", "caf‹0xE9› ‹0xED›‹0xA0›‹0x80›‹0xC3›",
      "caf‹0xE9› ‹0xED›‹0xA0›‹0x80›‹0xC3›" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    const char *text = cases[i].text;
    g_autofree char *visible = tdad_visible_text_new (text, strlen (text));
    g_autofree char *printable = tdad_visible_text_new_printable (text, strlen (text));
    g_autofree char *in_two_steps = tdad_visible_text_new (printable, strlen (printable));

    g_assert_cmpstr (visible, ==, cases[i].visible ? cases[i].visible : text);
    g_assert_cmpstr (printable, ==, cases[i].printable ? cases[i].printable : text);
    g_assert_cmpstr (in_two_steps, ==, visible);
  }
}

static void
test_nul (void)
{
  g_autofree char *text = tdad_visible_text_new ("a\0b", 3);

  g_assert_cmpstr (text, ==, "a‹U+0000›b");
}

static void
test_find (void)
{
  gsize length = 0;

  g_assert_cmpstr (tdad_visible_text_find ("‹quoted› ‹U+› ‹0xE9›!", &length), ==, "‹0xE9›!");
  g_assert_cmpuint (length, ==, strlen ("‹0xE9›"));
  g_assert_null (tdad_visible_text_find ("‹U+202E", &length));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/visible-text/spelling", test_spelling);
  g_test_add_func ("/visible-text/nul", test_nul);
  g_test_add_func ("/visible-text/find", test_find);
  return g_test_run ();
}
