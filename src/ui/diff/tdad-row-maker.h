#pragma once
#include "ui/diff/tdad-code-colors.h"
#include "ui/diff/tdad-code-row.h"
#include "ui/diff/tdad-diff-notes.h"

/* Makes the widget for each kind of row. It borrows all of this. */
typedef struct {
  const TdadPatch *patch;
  TdadDiffRows *rows;
  const TdadNoteCount *counts;
  TdadCodeColors *colors;
  TdadCodeMetrics metrics;
  gboolean can_comment;
} TdadRowMaker;

GtkWidget *tdad_row_maker_make (const TdadRowMaker *self, guint index);
int tdad_row_maker_estimate_height (const TdadRowMaker *self, guint index, int width);
