#pragma once
#include "ui/diff/tdad-diff-rows.h"
#include <gtk/gtk.h>

/* The sizes that all rows of a diff share. */
typedef struct {
  PangoContext *context; /* with the font for code */
  double char_width;
  int line_height;
  int number_width;
} TdadCodeMetrics;

/* For the font of @widget, and numbers up to @highest. */
TdadCodeMetrics tdad_code_metrics_measure (GtkWidget *widget, guint highest);

/* How far the text is from the start of its side. */
int tdad_code_metrics_get_indent (const TdadCodeMetrics *self, gboolean is_split);

/* One side of a row. */
typedef struct {
  const TdadPatchLine *line; /* NULL where that side has none */
  TdadTextRange range;       /* the bytes that this row has of it */
  PangoAttrList *colors;     /* these two may be NULL */
  GArray *words;             /* TdadTextRange of those that have changed */
  gboolean shows_ending;
} TdadCodeCell;

/* What can change on one side after the row is made. */
typedef struct {
  gboolean has_cursor;
  gboolean has_plus; /* the pointer is on it, and a click in its gutter would comment */
  gboolean is_selected;
  TdadTextRange selection; /* it ends after the line's text if the line break is in it */
  GArray *matches;         /* TdadTextRange, or NULL */
  int current_match;       /* an index, or -1 */
} TdadCodeState;

/* A line of a diff with its numbers, or two side by side. It wraps. */
#define TDAD_TYPE_CODE_ROW (tdad_code_row_get_type ())
G_DECLARE_FINAL_TYPE (TdadCodeRow, tdad_code_row, TDAD, CODE_ROW, GtkWidget)

/* Takes one cell, or two by side. Borrows their lines. */
GtkWidget *tdad_code_row_new (const TdadCodeMetrics *metrics, const TdadCodeCell *cells,
                              guint n_cells);

/* Its height if @length bytes are as many columns. */
int tdad_code_row_estimate_height (const TdadCodeMetrics *metrics, guint length, gboolean is_split,
                                   int width);

/* With one cell, either side means that one. */
void tdad_code_row_set_state (TdadCodeRow *self, TdadDiffSide side, const TdadCodeState *state);
gboolean tdad_code_row_is_in_gutter (TdadCodeRow *self, double x);

/* The byte of that side's line that is nearest to the point. */
guint tdad_code_row_find_offset (TdadCodeRow *self, TdadDiffSide side, double x, double y);
