#include "review/tdad-inbox-rule.h"
#include "review/tdad-review-draft.h"

static void
test_open_work (void)
{
  static const struct {
    TdadOpenWorkFacts facts;
    TdadSection section;
  } cases[] = {
    { { TDAD_CONDITION_NEEDS_YOU, FALSE }, TDAD_SECTION_NEEDS_YOU },
    { { TDAD_CONDITION_NEEDS_YOU, TRUE }, TDAD_SECTION_NEEDS_YOU },
    { { TDAD_CONDITION_IN_REVIEW, FALSE }, TDAD_SECTION_PULL_REQUESTS },
    { { TDAD_CONDITION_IN_REVIEW, TRUE }, TDAD_SECTION_WAITING },
    { { TDAD_CONDITION_UNFINISHED, FALSE }, TDAD_SECTION_WAITING },
    { { TDAD_CONDITION_GREEN, TRUE }, TDAD_SECTION_WAITING },
    { { TDAD_CONDITION_QUEUED, TRUE }, TDAD_SECTION_WAITING },
    { { TDAD_CONDITION_QUEUED, FALSE }, TDAD_SECTION_NONE },
    { { TDAD_CONDITION_WORKING, TRUE }, TDAD_SECTION_NONE },
    { { TDAD_CONDITION_RED, FALSE }, TDAD_SECTION_NONE },
    { { TDAD_CONDITION_GREEN, FALSE }, TDAD_SECTION_NONE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpint (tdad_section_for_open_work (&cases[i].facts), ==, cases[i].section);
}

static void
test_landings (void)
{
  static const struct {
    TdadLandingFacts facts;
    TdadSection section;
  } cases[] = {
    { { 0 }, TDAD_SECTION_LANDED },
    { { .n_flags = 1 }, TDAD_SECTION_WORTH_A_LOOK },
    { { .n_notes = 1 }, TDAD_SECTION_WORTH_A_LOOK },
    { { .n_survivors = 1 }, TDAD_SECTION_WORTH_A_LOOK },
    { { .n_flags = 1, .was_approved = TRUE }, TDAD_SECTION_LANDED },
    { { .n_flags = 1, .is_seen = TRUE }, TDAD_SECTION_SEEN },
    { { .n_notes = 1, .is_reverted = TRUE }, TDAD_SECTION_SEEN },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpint (tdad_section_for_landing (&cases[i].facts), ==, cases[i].section);
}

static void
test_a_draft_survives_storing (void)
{
  g_autoptr (TdadReviewDraft) empty = tdad_review_draft_parse ("not JSON");
  g_autoptr (TdadReviewDraft) first = tdad_review_draft_parse (
      "{\"note\": \"Ü\\n\", \"comments\": [7, {\"path\": \"a\"}, {\"path\": \"a b\", \"line\": 9,"
      " \"firstLine\": 4, \"old\": true, \"code\": \"\\\"x\\\"\", \"text\": \"Why?\"}]}");
  g_autofree char *stored = tdad_review_draft_format (first);
  g_autoptr (TdadReviewDraft) draft = tdad_review_draft_parse (stored);

  g_assert_null (tdad_review_draft_format (empty));
  g_assert_cmpstr (draft->note, ==, "Ü\n");
  g_assert_cmpuint (draft->comments->len, ==, 1);

  const TdadLineComment *comment = draft->comments->pdata[0];
  g_assert_true (comment->line == 9 && comment->first_line == 4 && comment->is_old);
  g_assert_cmpstr (comment->path, ==, "a b");
  g_assert_cmpstr (comment->code, ==, "\"x\"");
  g_assert_cmpstr (comment->text, ==, "Why?");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/inbox/open-work", test_open_work);
  g_test_add_func ("/inbox/landings", test_landings);
  g_test_add_func ("/inbox/draft", test_a_draft_survives_storing);
  return g_test_run ();
}
