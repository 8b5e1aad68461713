/* Any bytes give rows whose text is valid, and in which each line shows once. */
#include "targets.h"
#include "ui/diff/tdad-diff-notes.h"
#include "ui/diff/tdad-diff-wording.h"

static void
check_words (const TdadPatch *patch, TdadDiffRows *rows, int index, int line)
{
  const TdadPatchFile *file = tdad_patch_get_file (patch, index);
  const char *text = tdad_patch_file_get_line (file, line)->text;
  int partner = tdad_diff_rows_get_partner (rows, index, line);
  g_autoptr (GArray) words
      = tdad_word_diff (text, partner < 0 ? "" : tdad_patch_file_get_line (file, partner)->text);

  g_assert_true (partner < 0 || tdad_diff_rows_get_partner (rows, index, partner) == line);
  for (guint i = 0; i < words->len; i++) {
    TdadTextRange word = g_array_index (words, TdadTextRange, i);

    g_assert_true (g_utf8_validate_len (text + word.start, word.end - word.start, NULL));
  }
}

/* Returns how many changed lines begin in it. */
static guint
check_row (const TdadPatch *patch, TdadDiffRows *rows, guint index)
{
  const TdadDiffRow *row = tdad_diff_rows_get (rows, index);
  g_autofree char *words = tdad_diff_describe_row (patch, rows, index);
  guint n_changed = 0;

  g_assert_true (g_utf8_validate (words, -1, NULL));
  for (guint side = !row->is_split; side < 2; side++) {
    TdadTextRange range;
    const TdadPatchLine *line = tdad_diff_rows_get_text (rows, index, side, &range);

    if (line != NULL && line->kind != TDAD_LINE_CONTEXT && row->piece == 0) {
      check_words (patch, rows, row->file, row->lines[side]);
      n_changed++;
    }
  }
  return n_changed;
}

void
fuzz_diff (GBytes *bytes, const char *text)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (bytes, &size);
  g_autofree char *diff = g_strndup (size > 0 ? data : "", size);
  g_autoptr (TdadPatch) patch = tdad_patch_parse (diff);
  g_autoptr (TdadDiffRows) rows = tdad_diff_rows_new (patch);
  g_autoptr (TdadDiffNotes) notes = tdad_diff_notes_new ();
  g_autoptr (GArray) placed = tdad_diff_notes_place (notes, patch);

  for (guint i = 0; i < patch->files->len; i++)
    tdad_diff_rows_set_folded (rows, i, FALSE);
  for (int is_split = 0; is_split < 2; is_split++) {
    guint n_changed = 0;

    tdad_diff_rows_build (rows, is_split, placed);
    for (guint i = 0; i < tdad_diff_rows_count (rows); i++)
      n_changed += check_row (patch, rows, i);
    g_assert_cmpuint (n_changed, ==, patch->n_added + patch->n_removed);
  }
}
