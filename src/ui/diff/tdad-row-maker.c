#include "ui/diff/tdad-row-maker.h"
#include "ui/diff/tdad-comment-card.h"
#include "ui/diff/tdad-diff-wording.h"
#include "ui/diff/tdad-file-title.h"
#include "ui/diff/tdad-note-row.h"
#include "ui/tdad-direction.h"

/* Beyond this, comparing a line's words for each of its rows would slow the scrolling. */
#define LONGEST_COMPARED 20000

static TdadCodeCell
make_cell (const TdadRowMaker *self, guint index, TdadDiffSide side)
{
  const TdadDiffRow *row = tdad_diff_rows_get (self->rows, index);
  const TdadPatchFile *file = tdad_patch_get_file (self->patch, row->file);
  TdadCodeCell cell = { .shows_ending = file->has_mixed_endings };

  cell.line = tdad_diff_rows_get_text (self->rows, index, side, &cell.range);
  if (!cell.line)
    return cell;

  int partner = tdad_diff_rows_get_partner (self->rows, row->file, row->lines[side]);
  const TdadPatchLine *other = partner < 0 ? NULL : tdad_patch_file_get_line (file, partner);
  if (other && MAX (other->length, cell.line->length) <= LONGEST_COMPARED)
    cell.words = tdad_word_diff (cell.line->text, other->text);
  cell.colors = tdad_code_colors_get (self->colors, file, row->lines[side]);
  return cell;
}

static GtkWidget *
make_code (const TdadRowMaker *self, guint index)
{
  guint n_cells = tdad_diff_rows_get (self->rows, index)->is_split ? 2 : 1;
  TdadCodeCell cells[2];

  for (guint side = 0; side < n_cells; side++)
    cells[side] = make_cell (self, index, side);

  GtkWidget *widget = tdad_code_row_new (&self->metrics, cells, n_cells);
  for (guint side = 0; side < n_cells; side++)
    g_clear_pointer (&cells[side].words, g_array_unref);
  return widget;
}

static GtkWidget *
make_strip (const char *text, const char *style, int indent)
{
  GtkWidget *box
      = g_object_new (GTK_TYPE_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_LIST_ITEM, NULL);

  gtk_widget_add_css_class (box, style);
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", text, "margin-start",
                                               indent, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  return tdad_keep_left_to_right (box);
}

static GtkWidget *
make_note (const TdadRowMaker *self, const TdadDiffRow *row, guint index)
{
  GtkWidget *widget = row->kind != TDAD_ROW_COMMENT
                          ? tdad_note_row_new_mark (row)
                          : tdad_note_row_new (tdad_comment_card_new (row->data, row->file < 0,
                                                                      self->can_comment, index));

  tdad_note_row_place (TDAD_NOTE_ROW (widget), row, &self->metrics);
  return widget;
}

static GtkWidget *
make_unnamed (const TdadRowMaker *self, guint index, const char *words)
{
  const TdadDiffRow *row = tdad_diff_rows_get (self->rows, index);

  switch (row->kind) {
  case TDAD_ROW_HEADING:
    return tdad_file_title_new_heading (
        tdad_patch_get_file (self->patch, row->file), self->counts[row->file], index,
        tdad_diff_rows_is_folded (self->rows, row->file), self->can_comment);
  case TDAD_ROW_NO_LINES:
    return make_strip (words, "diff-no-lines", 0);
  case TDAD_ROW_HUNK:
    return make_strip (words, "diff-hunk",
                       tdad_code_metrics_get_indent (&self->metrics, row->is_split));
  case TDAD_ROW_CODE:
    return make_code (self, index);
  default:
    return make_note (self, row, index);
  }
}

GtkWidget *
tdad_row_maker_make (const TdadRowMaker *self, guint index)
{
  g_autofree char *words = tdad_diff_describe_row (self->patch, self->rows, index);
  GtkWidget *widget = make_unnamed (self, index, words);

  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, words,
                                  -1);
  return widget;
}

int
tdad_row_maker_estimate_height (const TdadRowMaker *self, guint index, int width)
{
  const TdadDiffRow *row = tdad_diff_rows_get (self->rows, index);
  guint length = 0;

  if (row->kind != TDAD_ROW_CODE)
    return self->metrics.line_height * (row->kind == TDAD_ROW_HUNK ? 3 : 4) / 2;
  for (guint side = !row->is_split; side < 2; side++) {
    TdadTextRange range;

    if (tdad_diff_rows_get_text (self->rows, index, side, &range))
      length = MAX (length, range.end - range.start);
  }
  return tdad_code_row_estimate_height (&self->metrics, length, row->is_split, width);
}
