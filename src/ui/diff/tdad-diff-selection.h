#pragma once
#include "ui/diff/tdad-diff-rows.h"

/* The cursor, and what is selected with it. Side by side, both are on one side. */
typedef struct {
  TdadDiffPlace anchor;
  TdadDiffPlace cursor;
  TdadDiffSide side;
  gboolean is_by_line; /* it has the whole of its first and last rows */
} TdadDiffSelection;

/* A cursor, with nothing selected. */
TdadDiffSelection tdad_diff_selection_at (guint row, TdadDiffSide side);

/* In the order of the rows. FALSE if nothing is selected; they then span the cursor's row. */
gboolean tdad_diff_selection_get_bounds (const TdadDiffSelection *self, TdadDiffPlace *from,
                                         TdadDiffPlace *to);

/* Its own side, unless only the other one has a line in the cursor's row. */
TdadDiffSide tdad_diff_selection_get_side (const TdadDiffSelection *self, TdadDiffRows *rows);

/* The word at @place, or else the one character. */
TdadDiffSelection tdad_diff_selection_of_word (TdadDiffRows *rows, TdadDiffPlace place,
                                               TdadDiffSide side);

/* The indexes of the first and last selected lines in the cursor's file; -1 if there are none. */
void tdad_diff_selection_get_lines (const TdadDiffSelection *self, TdadDiffRows *rows, int *first,
                                    int *last);
