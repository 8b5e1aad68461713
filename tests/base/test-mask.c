#include "../support/scratch.h"
#include "base/tdad-mask.h"

#define ENV_FILE                                                                                   \
  "PORT=3000\nDEBUG=true\nNODE_ENV=development\nAPI=http://localhost:3000/api\r\n"                 \
  "export STRIPE=sk_live_abc/123 # live\nDB_PASS='tea 4'\nPIN=Åre-1\n"                             \
  "DB=postgres://app:long-db-word@db/shop\nKEY=\"first-key-line\nsecond-key-line\"\n"

#define LETTERS_36 "abcdefghijklmnopqrstuvwxyz0123456789"
#define LETTERS_40 LETTERS_36 "AB+/"

static const char *
make_project (void)
{
  const char *root = g_get_home_dir ();
  g_autofree char *folder = g_build_filename (root, "apps", "web", NULL);
  g_autofree char *env = g_build_filename (folder, ".env.local", NULL);
  g_autofree char *example = g_build_filename (root, ".env.example", NULL);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (env, ENV_FILE, -1, NULL));
  g_assert_true (g_file_set_contents (example, "NAME=your-name-here\n", -1, NULL));
  return root;
}

static void
test_hides_secrets (void)
{
  static const char *const cases[][2] = {
    { "Authorization: Basic dTpw\nnext", "Authorization: [masked]\nnext" },
    { "  - cookie: a=1; b=2", "  - cookie: [masked]" },
    { "{ 'set-cookie': [ 'sid=1' ] }", "{ 'set-cookie': [ '[masked]' ] }" },
    { "{\"user\":\"a\",\"newPassword\":\"x \\\" y\"}",
      "{\"user\":\"a\",\"newPassword\":\"[masked]\"}" },
    { "\"{\\\"access_token\\\":\\\"abc\\\"}\"", "\"{\\\"access_token\\\":\\\"[masked]\\\"}\"" },
    { "{\"passcode\":123456}", "{\"passcode\":[masked]}" },
    { "password: \033[32m'abc'\033[39m", "password: \033[32m'[masked]'\033[39m" },
    { "login password: hunter2", "login password: [masked]" },
    { "GET /a?api_key=abc&q=tea", "GET /a?api_key=[masked]&q=tea" },
    { "sent Bearer abc123def456 on", "sent Bearer [masked] on" },
    { "got eyJhbGciOiJI.eyJzdWIiOiIx.c2ln", "got [masked]" },
    { "redis://me:pw@host", "redis://me:[masked]@host" },
    { "name=\"password\"\r\n\r\nabc\r\n--", "name=\"password\"\r\n\r\n[masked]\r\n--" },
    { "- textbox \"Your password\" [active]: a b",
      "- textbox \"Your password\" [active]: [masked]" },
    { "<input value=\"abc\" type=\"password\">", "<input value=\"[masked]\" type=\"password\">" },
    { "getByLabel('Password').fill('abc');", "getByLabel('Password').fill('[masked]');" },
    { "fill('#password', 'abc')\nnext", "fill('#password', '[masked]')\nnext" },
    { "resolved to <input disabled type=\"password\"/>\n    - fill(\"a b\")\n",
      "resolved to <input disabled type=\"password\"/>\n    - fill(\"[masked]\")\n" },
    { "sk_live_abc/123 sk_live_abc%2F123", "[masked] [masked]" },
    { "tea 4, long-db-word, second-key-line", "[masked], [masked], [masked]" },
    { "got Åre-1", "got [masked]" },
    { "use npm_" LETTERS_36 ".", "use [masked]." },
    { "-----BEGIN RSA PRIVATE KEY-----\n" LETTERS_40 "\n" LETTERS_40 "\nab==\n-----END RSA",
      "-----BEGIN RSA PRIVATE KEY-----[masked]-----END RSA" },
  };
  g_autoptr (TdadMask) mask = tdad_mask_new (make_project ());

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *masked = tdad_mask_text (mask, cases[i][0]);
    g_autofree char *again = tdad_mask_text (mask, masked);

    g_assert_cmpstr (masked, ==, cases[i][1]);
    g_assert_cmpstr (again, ==, masked);
  }
}

static void
test_leaves_the_rest (void)
{
  static const char *const cases[] = {
    "true on port 3000 in development at http://localhost:3000/api, your-name-here",
    "SyntaxError: Unexpected token '<'",
    "Unexpected token: punc",
    "{\"token\":null,\"password\":\"\"}",
    "Wrong password: try it again",
    "const token = await login(); if (password === other) send({ token: user.token });",
    "at check (src/token.js:12:5)",
    "[UI-001] Wrong password is refused",
  };
  g_autoptr (TdadMask) mask = tdad_mask_new (make_project ());

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *masked = tdad_mask_text (mask, cases[i]);
    g_assert_cmpstr (masked, ==, cases[i]);
  }
}

static void
collect (GBytes *bytes, gpointer all)
{
  g_string_append_len (all, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static GString *
stream_in_pieces (const char *bytes, gsize length, gsize piece)
{
  GString *all = g_string_new (NULL);
  g_autoptr (TdadMaskStream) stream = tdad_mask_stream_new (make_project (), collect, all);

  for (gsize i = 0; i < length; i += piece) {
    g_autoptr (GBytes) part = g_bytes_new (bytes + i, MIN (piece, length - i));
    tdad_mask_stream_write (part, stream);
  }
  return all;
}

static void
test_secret_split_between_reads (void)
{
  static const char sent[] = "\xff\0 sk_live_abc/123\ntoken=abc";
  static const char expected[] = "\xff\0 [masked]\ntoken=[masked]";
  g_autoptr (GString) all = stream_in_pieces (sent, sizeof sent - 1, 1);

  g_assert_cmpmem (all->str, all->len, expected, sizeof expected - 1);
}

static void
test_line_that_never_ends (void)
{
  g_autoptr (GString) sent = g_string_new (NULL);

  for (guint i = 0; i < 20000; i++)
    g_string_append (sent, "sk_live_abc/123 ");

  g_autoptr (GString) all = stream_in_pieces (sent->str, sent->len, 1001);
  g_assert_cmpuint (all->len, ==, 20000 * strlen ("[masked] "));
}

static void
test_secret_at_the_cut (void)
{
  g_autofree char *words = tdad_mask_last_words (make_project (), "no sk_live_abc/123 here", 13);

  g_assert_cmpstr (words, ==, "[masked] here");
}

static void
test_spares_what_a_test_writes_out (void)
{
  scratch_write (".env", "ADMIN_PASSWORD=from-env-1\n");
  scratch_write (".tdad/workflows/a/a.action.js",
                 "login('made up!', \"from-env-1\", 'ghp_0123456789abcdefghijk'); // in-a-comment\n"
                 "get(`/a?token=in-url&b`);");
  scratch_write (".tdad/workflows/a/auth.json", "\"in-state\"");
  scratch_write ("tests/own_test.py", "login('attached')");
  scratch_write ("src/app.js", "'in-the-app'");

  g_autoptr (TdadMask) mask = tdad_mask_new (scratch_root ());
  g_autofree char *own = g_build_filename (scratch_root (), "tests/own_test.py", NULL);
  const char *spared
      = "{\"password\":\"made up!\"} ?password=made+up%21&token=in-url pwd=attached\n"
        "- textbox \"Password\": \"made up!\"";
  g_autofree char *before = tdad_mask_text (mask, "pwd=attached");

  tdad_mask_spare_tests (mask, own);

  g_autofree char *kept = tdad_mask_text (mask, spared);
  g_autofree char *hidden = tdad_mask_text (
      mask, "pwd=from-env-1 pwd=ghp_0123456789abcdefghijk pwd=in-a-comment pwd=in-state "
            "pwd=in-the-app pwd=made");
  g_assert_cmpstr (before, ==, "pwd=[masked]");
  g_assert_cmpstr (kept, ==, spared);
  g_assert_cmpstr (hidden, ==,
                   "pwd=[masked] pwd=[masked] pwd=[masked] pwd=[masked] pwd=[masked] pwd=[masked]");
}

static void
test_reads_up_to_the_top_of_the_repository (void)
{
  g_autofree char *root = g_build_filename (scratch_root (), "shop/apps/web", NULL);

  scratch_write (".env", "A=outside-of-it\n");
  scratch_write ("shop/.git/HEAD", "");
  scratch_write ("shop/.env", "B=at-the-top\n");
  scratch_write ("shop/apps/web/.env", "C=in-the-app\n");

  g_autoptr (TdadMask) mask = tdad_mask_new (root);
  g_autofree char *masked = tdad_mask_text (mask, "outside-of-it at-the-top in-the-app");
  g_assert_cmpstr (masked, ==, "outside-of-it [masked] [masked]");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/mask/hides-secrets", test_hides_secrets);
  g_test_add_func ("/mask/leaves-the-rest", test_leaves_the_rest);
  g_test_add_func ("/mask/secret-split-between-reads", test_secret_split_between_reads);
  g_test_add_func ("/mask/line-that-never-ends", test_line_that_never_ends);
  g_test_add_func ("/mask/secret-at-the-cut", test_secret_at_the_cut);
  g_test_add_func ("/mask/spares-what-a-test-writes-out", test_spares_what_a_test_writes_out);
  g_test_add_func ("/mask/reads-up-to-the-top-of-the-repository",
                   test_reads_up_to_the_top_of_the_repository);
  return g_test_run ();
}
