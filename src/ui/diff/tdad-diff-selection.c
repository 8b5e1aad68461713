#include "ui/diff/tdad-diff-selection.h"

TdadDiffSelection
tdad_diff_selection_at (guint row, TdadDiffSide side)
{
  return (TdadDiffSelection){ .anchor.row = row, .cursor.row = row, .side = side };
}

gboolean
tdad_diff_selection_get_bounds (const TdadDiffSelection *self, TdadDiffPlace *from,
                                TdadDiffPlace *to)
{
  TdadDiffPlace a = self->anchor;
  TdadDiffPlace b = self->cursor;
  gboolean is_forward = a.row < b.row || (a.row == b.row && a.offset < b.offset);
  gboolean is_empty = !self->is_by_line && a.row == b.row && a.offset == b.offset;

  *from = is_forward ? a : b;
  *to = is_forward ? b : a;
  if (self->is_by_line || is_empty) {
    from->offset = 0;
    to->offset = G_MAXUINT;
  }
  return !is_empty;
}

TdadDiffSide
tdad_diff_selection_get_side (const TdadDiffSelection *self, TdadDiffRows *rows)
{
  const TdadDiffRow *row = tdad_diff_rows_get (rows, self->cursor.row);

  return self->anchor.row == self->cursor.row && row->lines[self->side] < 0
                 && row->lines[!self->side] >= 0
             ? !self->side
             : self->side;
}

static gboolean
is_letter (const char *p)
{
  return *p == '_' || g_unichar_isalnum (g_utf8_get_char (p));
}

TdadDiffSelection
tdad_diff_selection_of_word (TdadDiffRows *rows, TdadDiffPlace place, TdadDiffSide side)
{
  TdadDiffSelection self = { place, place, side, FALSE };
  TdadTextRange range;
  const TdadPatchLine *line = tdad_diff_rows_get_text (rows, place.row, side, &range);

  if (!line)
    return self;

  const char *start = line->text + place.offset;
  const char *end = start;
  while (start > line->text + range.start && is_letter (g_utf8_prev_char (start)))
    start = g_utf8_prev_char (start);
  while (end < line->text + range.end && is_letter (end))
    end = g_utf8_next_char (end);
  if (start == end && *end)
    end = g_utf8_next_char (end);
  self.anchor.offset = start - line->text;
  self.cursor.offset = end - line->text;
  return self;
}

void
tdad_diff_selection_get_lines (const TdadDiffSelection *self, TdadDiffRows *rows, int *first,
                               int *last)
{
  int file = tdad_diff_rows_get (rows, self->cursor.row)->file;
  TdadDiffSide side = tdad_diff_selection_get_side (self, rows);
  TdadDiffPlace from;
  TdadDiffPlace to;

  tdad_diff_selection_get_bounds (self, &from, &to);
  *first = *last = -1;
  for (guint i = from.row; i <= to.row; i++) {
    const TdadDiffRow *row = tdad_diff_rows_get (rows, i);

    if (row->file != file || row->kind == TDAD_ROW_HUNK || row->lines[side] < 0)
      continue;
    *last = row->lines[side];
    *first = *first < 0 ? *last : *first;
  }
}
