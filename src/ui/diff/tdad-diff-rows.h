#pragma once
#include "ui/diff/tdad-patch.h"
#include "ui/diff/tdad-word-diff.h"

/* A patch as the rows that show it, from top to bottom. */

typedef enum {
  TDAD_DIFF_OLD,
  TDAD_DIFF_NEW,
} TdadDiffSide;

typedef enum {
  TDAD_ROW_HEADING,
  TDAD_ROW_NO_LINES, /* stands in for the lines of a file that has none to show */
  TDAD_ROW_HUNK,
  TDAD_ROW_CODE,
  TDAD_ROW_UNTESTED, /* these three are notes */
  TDAD_ROW_FLAG,
  TDAD_ROW_COMMENT,
} TdadRowKind;

/* What shows under a line. */
typedef struct {
  TdadRowKind kind;
  int file;           /* -1 if the patch lacks its file; it then shows above all files */
  int line;           /* -1 for under the heading */
  gconstpointer data; /* a TdadLineComment, or else the text */
} TdadDiffNote;

typedef struct {
  TdadRowKind kind;
  int file;
  int lines[2]; /* by side, or -1. Both are the same unless the row is split. */
  guint piece;  /* a very long line takes several rows, so that each is quick to lay out */
  gboolean is_split;
  gconstpointer data; /* of its note */
} TdadDiffRow;

/* A place in the text of a row. */
typedef struct {
  guint row;
  guint offset; /* in bytes, from the start of the line */
} TdadDiffPlace;

typedef struct TdadDiffRows TdadDiffRows;

/* Borrows @patch. Generated files start folded. There are no rows before the first build. */
TdadDiffRows *tdad_diff_rows_new (const TdadPatch *patch);
void tdad_diff_rows_free (TdadDiffRows *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadDiffRows, tdad_diff_rows_free)

/* Sorts @notes, which are TdadDiffNotes. A new or deleted file is never split. */
void tdad_diff_rows_build (TdadDiffRows *self, gboolean is_split, GArray *notes);

/* Counts from the next build. */
void tdad_diff_rows_set_folded (TdadDiffRows *self, guint file, gboolean is_folded);
gboolean tdad_diff_rows_is_folded (TdadDiffRows *self, guint file);

guint tdad_diff_rows_count (TdadDiffRows *self);
const TdadDiffRow *tdad_diff_rows_get (TdadDiffRows *self, guint index);

/* The line that this one replaced or became, or -1. */
int tdad_diff_rows_get_partner (TdadDiffRows *self, guint file, int line);

/* The row that has this byte of the line. Else, as for the line -1, the file's heading. */
guint tdad_diff_rows_find (TdadDiffRows *self, guint file, int line, guint offset);

/* The row of the note with @data, or -1. */
int tdad_diff_rows_find_note (TdadDiffRows *self, gconstpointer data);

/* The first row of the next run of changed lines, or with @step -1 of the one before; else -1. */
int tdad_diff_rows_find_change (TdadDiffRows *self, guint from, int step);

/* The line on that side of a row of code, with the bytes of it that the row has; else NULL. */
const TdadPatchLine *tdad_diff_rows_get_text (TdadDiffRows *self, guint index, TdadDiffSide side,
                                              TdadTextRange *range);

/* The code between two places, without numbers, signs and notes. */
char *tdad_diff_rows_dup_text (TdadDiffRows *self, TdadDiffSide side, TdadDiffPlace from,
                               TdadDiffPlace to);
