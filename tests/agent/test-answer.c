#include "agent/tdad-answer.h"

static void
test_answers (void)
{
  static const struct {
    const char *file;
    TdadAnswerKind kind;
    const char *text;
  } cases[] = {
    { "DONE", TDAD_ANSWER_DONE, "" },
    { " done: two\r\nlines\r\n", TDAD_ANSWER_DONE, "two\nlines" },
    { "Stuck: no API key", TDAD_ANSWER_STUCK, "no API key" },
    { "**DISPUTE:** the total is 5", TDAD_ANSWER_DISPUTE, "the total is 5" },
    { "# STUCK\nwhy", TDAD_ANSWER_STUCK, "why" },
    { "Disputed nothing; finished", TDAD_ANSWER_DONE, "Disputed nothing; finished" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadAnswer) answer = tdad_answer_parse (cases[i].file);

    g_assert_cmpint (answer->kind, ==, cases[i].kind);
    g_assert_cmpstr (answer->text, ==, cases[i].text);
  }
}

static void
test_blank_is_no_answer_yet (void)
{
  g_assert_null (tdad_answer_parse (" \r\n"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/answer/kinds", test_answers);
  g_test_add_func ("/answer/blank-is-no-answer-yet", test_blank_is_no_answer_yet);
  return g_test_run ();
}
