#include "slack/tdad-slack-pace.h"
#include "slack/tdad-slack-setup.h"
#include "slack/views/tdad-slack-text.h"

static void
test_rates_stay_within_limits (void)
{
  const struct {
    const char *method;
    guint a_minute;
  } limits[] = { { "views.publish", 100 },
                 { "views.update", 100 },
                 { "chat.postMessage", 60 },
                 { "chat.update", 50 },
                 { "apps.connections.open", 50 } };

  for (guint i = 0; i < G_N_ELEMENTS (limits); i++) {
    TdadSlackRate rate = { 0 };
    gint64 start = tdad_slack_now ();

    g_assert_cmpint (tdad_slack_rate_book (&rate, limits[i].method), <=, tdad_slack_now ());
    for (guint n = 1; n < limits[i].a_minute; n++)
      tdad_slack_rate_book (&rate, limits[i].method);
    g_assert_cmpint (tdad_slack_rate_book (&rate, limits[i].method), >, start + 60000);
  }
}

static void
test_back_off_grows_to_a_minute (void)
{
  g_assert_cmpuint (tdad_slack_back_off (1), >=, 1000);
  for (guint n = 1; n < 7; n++)
    g_assert_cmpuint (tdad_slack_back_off (n), <, tdad_slack_back_off (n + 1));
  g_assert_cmpuint (tdad_slack_back_off (G_MAXUINT), <=, 75000);
}

static void
test_only_safe_addresses (void)
{
  const char *safe[] = { "https://example.invalid/api", "wss://example.invalid/?ticket=a%2F",
                         "http://127.0.0.1:1/api", "ws://[::1]/", "http://localhost" };
  const char *unsafe[] = { "http://example.invalid",
                           "ws://example.invalid",
                           "https://",
                           "",
                           "http://127.0.0.1@example.invalid/",
                           "file:///x",
                           NULL };

  for (guint i = 0; i < G_N_ELEMENTS (safe); i++)
    g_assert_true (tdad_slack_check_url (safe[i], NULL));
  for (guint i = 0; i < G_N_ELEMENTS (unsafe); i++)
    g_assert_false (tdad_slack_check_url (unsafe[i], NULL));
}

static void
assert_text (char *text, const char *expected)
{
  g_assert_cmpstr (text, ==, expected);
  g_free (text);
}

static void
test_text_is_masked_before_it_is_cut (void)
{
  g_autoptr (TdadMask) mask = tdad_mask_new (g_get_home_dir ());

  tdad_mask_add_values (mask, (const char *[]){ "a-long-private-value", NULL });
  assert_text (tdad_slack_text_fit (mask, "is a-long-\033[1mprivate-value", 12), "is [masked]");
  assert_text (tdad_slack_text_fit (mask, "🍵🍵🍵", 6), "🍵🍵🍵");
  assert_text (tdad_slack_text_fit (mask, "🍵🍵🍵", 4), "🍵…");
}

static void
test_typed_text_is_decoded (void)
{
  assert_text (tdad_slack_text_decode ("&lt;a&gt; &amp;lt; <http://a.invalid?x=1&amp;y=2>"),
               "<a> &lt; http://a.invalid?x=1&y=2");
  assert_text (tdad_slack_text_decode ("<http://a.invalid|docs> <#C1|dev> <@U1> <mailto:a@b|a@b>"),
               "docs (http://a.invalid) dev @U1 a@b");
}

static void
test_secrets_go_back_in_their_lines (void)
{
  const char *stored = "a\n  key one\n  pin two";
  const char *shown = "a\n  key [masked]\n  pin [masked]";

  assert_text (tdad_slack_text_unmask (stored, shown, "pin [masked]\nb"), "  pin two\nb");
  assert_text (tdad_slack_text_unmask (stored, shown, "keys [masked]"), NULL);
  assert_text (tdad_slack_text_unmask ("k 1\nk 2", "k [masked]\nk [masked]", "x"), NULL);
  assert_text (tdad_slack_text_unmask ("k 1\n2", "k [masked]", "x"), NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/slack/rates", test_rates_stay_within_limits);
  g_test_add_func ("/slack/back-off", test_back_off_grows_to_a_minute);
  g_test_add_func ("/slack/addresses", test_only_safe_addresses);
  g_test_add_func ("/slack/mask-then-cut", test_text_is_masked_before_it_is_cut);
  g_test_add_func ("/slack/decode", test_typed_text_is_decoded);
  g_test_add_func ("/slack/unmask", test_secrets_go_back_in_their_lines);
  return g_test_run ();
}
