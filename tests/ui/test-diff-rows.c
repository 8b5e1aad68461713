#include "ui/diff/tdad-diff-notes.h"
#include "ui/diff/tdad-diff-search.h"
#include "ui/diff/tdad-diff-selection.h"
#include "ui/diff/tdad-diff-wording.h"

static const char fee_diff[] = "--- a/yarn.lock\n+++ b/yarn.lock\n@@ -1 +1 @@\n-fee@1\n+fee@2\n"
                               "--- a/fee.js\n+++ b/fee.js\n@@ -1,5 +1,6 @@\n"
                               " function fee(sum) {\n"
                               "-  const limit = 50;\n"
                               "-  return sum > limit;\n"
                               "+  check(sum);\n"
                               "+  const limit = 60;\n"
                               "+  return sum >= limit;\n"
                               "! No test fails\n"
                               " }\n"
                               "-// Größe\n"
                               "+// FEE\n";

typedef struct {
  TdadPatch *patch;
  TdadDiffRows *rows;
  TdadDiffNotes *notes;
} Fixture;

static void
set_up (Fixture *self, gconstpointer diff)
{
  self->patch = tdad_patch_parse (diff);
  self->rows = tdad_diff_rows_new (self->patch);
  self->notes = tdad_diff_notes_new ();
}

static void
tear_down (Fixture *self, gconstpointer diff)
{
  tdad_diff_notes_free (self->notes);
  tdad_diff_rows_free (self->rows);
  tdad_patch_free (self->patch);
}

static void
build (Fixture *self, gboolean is_split)
{
  g_autoptr (GArray) notes = tdad_diff_notes_place (self->notes, self->patch);

  tdad_diff_rows_build (self->rows, is_split, notes);
}

/* A line for each row, with a bar between its sides. */
static char *
describe (Fixture *self, gboolean is_split)
{
  GString *text = g_string_new (NULL);

  build (self, is_split);
  for (guint i = 0; i < tdad_diff_rows_count (self->rows); i++) {
    g_autofree char *words = tdad_diff_describe_row (self->patch, self->rows, i);

    g_string_append_printf (text, "%s\n", g_strdelimit (words, "\n", '|'));
  }
  return g_string_free (text, FALSE);
}

static void
assert_has_rows (Fixture *self, const char *rows)
{
  g_autofree char *text = describe (self, FALSE);

  if (!strstr (text, rows))
    g_assert_cmpstr (text, ==, rows);
}

static void
test_split (Fixture *self, gconstpointer diff)
{
  g_autofree char *text = describe (self, TRUE);

  g_assert_cmpstr (text, ==,
                   "fee.js, 4 added, 3 removed\n"
                   "@@ -1,5 +1,6 @@\n"
                   "Line 1: function fee(sum) {\n"
                   "Added line 2:   check(sum);\n"
                   "Removed line 2:   const limit = 50;|Added line 3:   const limit = 60;\n"
                   "Removed line 3:   return sum > limit;|Added line 4:   return sum >= limit;\n"
                   "Untested: No test fails\n"
                   "Line 5: }\n"
                   "Removed line 5: // Größe|Added line 6: // FEE\n"
                   "yarn.lock, 1 added, 1 removed\n");
}

static void
test_folding (Fixture *self, gconstpointer diff)
{
  tdad_diff_rows_set_folded (self->rows, 0, TRUE);
  tdad_diff_rows_set_folded (self->rows, 1, FALSE);
  assert_has_rows (self, "fee.js, 4 added, 3 removed\nyarn.lock, 1 added, 1 removed\n"
                         "@@ -1 +1 @@\nRemoved line 1: fee@1\nAdded line 1: fee@2\n");
  g_assert_cmpuint (tdad_diff_rows_find (self->rows, 0, 3, 0), ==, 0);
  g_assert_cmpuint (tdad_diff_rows_find (self->rows, 1, 2, 0), ==, 4);
}

static void
test_changes (Fixture *self, gconstpointer diff)
{
  build (self, FALSE);
  g_assert_cmpint (tdad_diff_rows_find_change (self->rows, 0, 1), ==, 3);
  g_assert_cmpint (tdad_diff_rows_find_change (self->rows, 3, 1), ==, 10);
  g_assert_cmpint (tdad_diff_rows_find_change (self->rows, 10, 1), ==, -1);
  g_assert_cmpint (tdad_diff_rows_find_change (self->rows, 10, -1), ==, 3);
  g_assert_cmpint (tdad_diff_rows_find_change (self->rows, 3, -1), ==, -1);
}

static void
test_selection (Fixture *self, gconstpointer diff)
{
  TdadDiffSelection backwards = { { 7, 1 }, { 3, 2 }, TDAD_DIFF_OLD, FALSE };
  TdadDiffPlace from;
  TdadDiffPlace to;
  int first;
  int last;

  build (self, TRUE);
  g_assert_true (tdad_diff_selection_get_bounds (&backwards, &from, &to));

  g_autofree char *before = tdad_diff_rows_dup_text (self->rows, TDAD_DIFF_OLD, from, to);
  g_autofree char *after = tdad_diff_rows_dup_text (self->rows, TDAD_DIFF_NEW, from, to);
  g_assert_cmpstr (before, ==, "  const limit = 50;\n  return sum > limit;\n}");
  g_assert_cmpstr (after, ==, "check(sum);\n  const limit = 60;\n  return sum >= limit;\n}");
  tdad_diff_selection_get_lines (&backwards, self->rows, &first, &last);
  g_assert_cmpint (first, ==, 2);
  g_assert_cmpint (last, ==, 7);

  TdadDiffSelection word
      = tdad_diff_selection_of_word (self->rows, (TdadDiffPlace){ 8, 4 }, TDAD_DIFF_OLD);
  g_autofree char *text = tdad_diff_rows_dup_text (self->rows, word.side, word.anchor, word.cursor);
  g_assert_cmpstr (text, ==, "Größe");
}

static void
test_search (Fixture *self, gconstpointer diff)
{
  static const struct {
    const char *text;
    guint count;
  } cases[] = { { "fee", 4 }, { "GRÖ", 1 }, { "(sum)", 2 }, { ".*", 0 }, { "@@", 0 }, { "", 0 } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GArray) matches = tdad_diff_search (self->patch, cases[i].text);

    g_assert_cmpuint (matches->len, ==, cases[i].count);
  }

  g_autoptr (GArray) matches = tdad_diff_search (self->patch, "fee");
  g_assert_cmpuint (tdad_diff_search_find_from (matches, 0, 2), ==, 1);
  g_assert_cmpuint (tdad_diff_search_find_from (matches, 1, -1), ==, 2);
  g_assert_cmpuint (g_array_index (matches, TdadDiffMatch, 1).range.start, ==, 3);
}

static void
test_flags (Fixture *self, gconstpointer diff)
{
  const char *flags[]
      = { "fee.js:2 reads NODE_ENV", "a table at fee.js:90", "at coffee.js:1", NULL };

  g_assert_true (tdad_diff_notes_set_flags (self->notes, flags));
  g_assert_false (tdad_diff_notes_set_flags (self->notes, flags));
  assert_has_rows (self, "check(sum);\nFlag: fee.js:2 reads NODE_ENV\nAdded line 3");
  assert_has_rows (self, "3 removed\nFlag: a table at fee.js:90\n@@");

  g_autofree TdadNoteCount *counts = tdad_diff_notes_count (self->notes, self->patch);
  g_assert_cmpuint (counts[0].n_marks, ==, 3);
}

static gboolean
write_comment (Fixture *self, int first, int last, const char *text)
{
  tdad_diff_notes_begin (self->notes,
                         tdad_diff_comment_new (tdad_patch_get_file (self->patch, 0), first, last));
  return tdad_diff_notes_end (self->notes, text);
}

static void
test_comments (Fixture *self, gconstpointer diff)
{
  GPtrArray *comments = tdad_diff_notes_get_comments (self->notes);

  g_assert_false (write_comment (self, 5, 5, " \n"));
  g_assert_false (write_comment (self, 5, 5, NULL));
  g_assert_true (write_comment (self, 2, 6, "Both\n"));
  g_assert_true (write_comment (self, 2, 2, "Keep"));
  g_assert_true (write_comment (self, -1, -1, "Split it"));
  assert_has_rows (self, "3 removed\nComment (Whole file): Split it\n@@");
  assert_has_rows (self, "= 50;\nComment (Removed line 2): Keep\n");
  assert_has_rows (self, ">= limit;\nUntested: No test fails\nComment (Lines 2–4): Both\n");

  tdad_diff_notes_begin (self->notes, comments->pdata[1]);
  g_assert_false (tdad_diff_notes_set_comments (self->notes, comments));
  g_assert_true (tdad_diff_notes_end (self->notes, "Keep this"));
  tdad_diff_notes_begin (self->notes, comments->pdata[0]);
  g_assert_true (tdad_diff_notes_end (self->notes, ""));
  g_assert_cmpuint (comments->len, ==, 2);
  g_assert_cmpstr (((TdadLineComment *)comments->pdata[0])->text, ==, "Keep this");
}

static void
test_comments_of_another_diff (Fixture *self, gconstpointer diff)
{
  TdadLineComment earlier[] = {
    { .path = "fee.js", .line = 1, .code = "  const limit = 60;", .text = "Moved" },
    { .path = "fee.js", .line = 2, .code = "rewritten();", .text = "Lost" },
    { .path = "fee.js", .line = 9, .code = "}", .text = "Brace" },
    { .path = "other.js", .line = 1, .text = "Elsewhere" },
  };
  g_autoptr (GPtrArray) comments = g_ptr_array_new ();

  for (guint i = 0; i < G_N_ELEMENTS (earlier); i++)
    g_ptr_array_add (comments, &earlier[i]);
  g_assert_true (tdad_diff_notes_set_comments (self->notes, comments));
  assert_has_rows (self, "= 60;\nComment (Line 1): Moved\n");
  assert_has_rows (self, "Comment (other.js · Line 1): Elsewhere\nfee.js, 4 added, 3 removed\n"
                         "Comment (Line 2): Lost\nComment (Line 9): Brace\n@@");
}

static void
test_long_line (void)
{
  g_autoptr (GString) line = g_string_new (NULL);
  Fixture self;

  while (line->len < 9000)
    g_string_append (line, "a€");

  g_autofree char *diff = g_strconcat ("--- /dev/null\n+++ b/a\n@@ -0,0 +1 @@\n+", line->str, NULL);
  set_up (&self, diff);

  g_autofree char *rows = describe (&self, TRUE);
  g_autofree char *text = tdad_diff_rows_dup_text (
      self.rows, TDAD_DIFF_NEW, (TdadDiffPlace){ 0, 0 }, (TdadDiffPlace){ 5, G_MAXUINT });
  g_assert_cmpuint (tdad_diff_rows_count (self.rows), ==, 6);
  g_assert_true (g_utf8_validate (rows, -1, NULL));
  g_assert_cmpstr (text, ==, line->str);
  g_assert_cmpuint (tdad_diff_rows_find (self.rows, 0, 1, 8500), ==, 5);
  tear_down (&self, NULL);
}

static void
test_close_pair_wins (void)
{
  Fixture self;

  set_up (&self, "--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n"
                 "-const join = require('path').join;\n-const read = require('fs').read;\n"
                 "+const read = require('node:fs').read;\n+const once = require('once');\n");
  g_assert_cmpint (tdad_diff_rows_get_partner (self.rows, 0, 2), ==, 3);
  tear_down (&self, NULL);
}

/* Too many to compare each with each. */
static void
test_huge_run (void)
{
  g_autoptr (GString) diff = g_string_new ("--- a/a\n+++ b/a\n@@ -1,3000 +1,2000 @@\n");
  Fixture self;

  for (guint i = 0; i < 5000; i++)
    g_string_append_printf (diff, "%cline %u\n", i < 3000 ? '-' : '+', i);
  set_up (&self, diff->str);
  build (&self, TRUE);
  g_assert_cmpuint (tdad_diff_rows_count (self.rows), ==, 3002);
  g_assert_cmpint (tdad_diff_rows_get_partner (self.rows, 0, 2000), ==, 5000);
  g_assert_cmpint (tdad_diff_rows_get_partner (self.rows, 0, 2001), ==, -1);
  tear_down (&self, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/diff-rows/split", Fixture, fee_diff, set_up, test_split, tear_down);
  g_test_add ("/diff-rows/folding", Fixture, fee_diff, set_up, test_folding, tear_down);
  g_test_add ("/diff-rows/changes", Fixture, fee_diff, set_up, test_changes, tear_down);
  g_test_add ("/diff-rows/selection", Fixture, fee_diff, set_up, test_selection, tear_down);
  g_test_add ("/diff-rows/search", Fixture, fee_diff, set_up, test_search, tear_down);
  g_test_add ("/diff-rows/flags", Fixture, fee_diff, set_up, test_flags, tear_down);
  g_test_add ("/diff-rows/comments", Fixture, fee_diff, set_up, test_comments, tear_down);
  g_test_add ("/diff-rows/comments-of-another-diff", Fixture, fee_diff, set_up,
              test_comments_of_another_diff, tear_down);
  g_test_add_func ("/diff-rows/long-line", test_long_line);
  g_test_add_func ("/diff-rows/huge-run", test_huge_run);
  g_test_add_func ("/diff-rows/close-pair-wins", test_close_pair_wins);
  return g_test_run ();
}
