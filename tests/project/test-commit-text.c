#include "project/tdad-commit-text.h"

#define LIST(...) ((const char *const[]){ __VA_ARGS__, NULL })

static char *
format (const char *folder, const char *title, const char *subject, TdadCommitText text)
{
  TdadNode parent = { .key = (char *)folder };
  TdadNode feature = {
    .key = "auth/login", .title = (char *)title, .parent = &parent, .description = (char *)text.why
  };

  text.feature = &feature;
  return tdad_commit_text_format_with (&text, subject, "refs/heads/OPS-9-work");
}

static void
test_subjects (void)
{
  static const struct {
    const char *folder, *title, *subject, *expected;
  } cases[] = {
    { "auth", "Log in", NULL, "feat(auth): log in" },
    { "", "Log in.", NULL, "feat: log in" },
    { "", "GitHub login", NULL, "feat: GitHub login" },
    { "", "API keys", NULL, "feat: API keys" },
    { "", "Call parse() with {type}", NULL, "feat: call parse() with {type}" },
    { "", "Log in. Then log out", NULL, "feat: log in" },
    { "", "Two\nlines", NULL, "feat: two lines" },
    { "", "", NULL, "feat:" },
    { "auth", "Log in", "{folder}: {title}", "auth: Log in" },
    { "", "Log in", "{folder}: {title}", "Log in" },
    { "", "Log in", "PROJ-1 {type}: {title} ({key})", "PROJ-1 feat: log in (auth/login)" },
    { "", "Log in (SHOP-12)", "[{ticket}] {title}", "[SHOP-12] Log in" },
    { "", "#7: Log in", "{type}: {title} ({ticket})", "feat: log in (#7)" },
    { "", "Read UTF-8", "{ticket} {title}", "OPS-9 Read UTF-8" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *message = format (cases[i].folder, cases[i].title, cases[i].subject,
                                       (TdadCommitText){ .type = "feat" });

    g_assert_cmpstr (message, ==, cases[i].expected);
  }
}

static void
test_whole_message (void)
{
  g_autofree char *message = format (
      "auth", "Let people log in with a password, a link in an e-mail or a hardware key", NULL,
      (TdadCommitText){
          "feat", .why = "People forget passwords.\r\n\r\nSo offer:\r\n* links\r\n* keys",
          .scenarios = LIST ("Right password", "Old link"), .notes = "Links last an hour.",
          .remarks = "never seen red", .names_feature = TRUE, .job = "12ab" });

  g_assert_cmpstr (message, ==,
                   "feat(auth): let people log in with a password, a link in an e-mail or a\n\n"
                   "Let people log in with a password, a link in an e-mail or a hardware key\n\n"
                   "People forget passwords.\n\nSo offer:\n- links\n- keys\n\n"
                   "Tested:\n- Right password\n- Old link\n\n"
                   "Notes: Links last an hour.\n\nTo review: never seen red\n\n"
                   "Tdad-Feature: auth/login\nTdad-Job: 12ab");
}

static void
test_subject_is_not_repeated (void)
{
  g_autofree char *message = format (
      "", "Query", NULL, (TdadCommitText){ "feat", .summary = "Keep it.", .why = "Keep it." });

  g_assert_cmpstr (message, ==, "feat: keep it");
}

static void
test_wrapping (void)
{
  g_autoptr (GString) why = g_string_new (NULL);

  for (guint i = 0; i < 60; i++)
    g_string_append (why, "größer ");

  g_autofree char *message
      = format ("", "Log in", NULL, (TdadCommitText){ "fix", .why = why->str });
  g_auto (GStrv) lines = g_strsplit (message, "\n", -1);

  g_assert_cmpuint (g_strv_length (lines), ==, 2 + 6);
  g_assert_cmpint (g_utf8_strlen (lines[2], -1), ==, 10 * 7 - 1);
}

static void
test_notes_give_no_orders (void)
{
  g_autofree char *message = format (
      "", "Log in", NULL,
      (TdadCommitText){ "feat", .notes = "[skip ci]\n\nThis reverts commit abc.\n\nTdad-Job: 1" });

  g_assert_cmpstr (message, ==,
                   "feat: log in\n\nNotes: (skip ci)\n\nIt reverts commit abc.\n\nTdad-Job 1");
}

static void
test_given (void)
{
  static const char *const cases[][2] = {
    { "fix: mine\n", "fix: mine\n\nTdad-Job: 1" },
    { "Mine\r\n\r\nWhy.", "Mine\n\nWhy.\n\nTdad-Job: 1" },
    { "Mine\n\nSigned-off-by: Me", "Mine\n\nSigned-off-by: Me\nTdad-Job: 1" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *message
        = format ("", "Log in", NULL,
                  (TdadCommitText){ "feat", .why = "No", .given = cases[i][0], .job = "1" });

    g_assert_cmpstr (message, ==, cases[i][1]);
  }
}

static void
test_revert (void)
{
  g_autofree char *message = tdad_commit_text_format_with (
      &(TdadCommitText){ "revert", .summary = "Log in", .reverted = LIST ("abc", "def") }, NULL,
      NULL);

  g_assert_cmpstr (message, ==,
                   "revert: log in\n\nThis reverts commit abc.\nThis reverts commit def.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/commit-text/subjects", test_subjects);
  g_test_add_func ("/commit-text/whole-message", test_whole_message);
  g_test_add_func ("/commit-text/subject-is-not-repeated", test_subject_is_not_repeated);
  g_test_add_func ("/commit-text/wrapping", test_wrapping);
  g_test_add_func ("/commit-text/notes-give-no-orders", test_notes_give_no_orders);
  g_test_add_func ("/commit-text/given", test_given);
  g_test_add_func ("/commit-text/revert", test_revert);
  return g_test_run ();
}
