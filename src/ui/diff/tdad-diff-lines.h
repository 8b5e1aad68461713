#pragma once
#include "ui/diff/tdad-diff-notes.h"
#include "ui/diff/tdad-diff-selection.h"
#include "ui/diff/tdad-row-scroller.h"
#include <adwaita.h>

/* The scrolling part of a diff view: its rows, with the cursor, the selection and the matches of a
 * search. tdad-diff-commands.h and tdad-diff-input.h add its actions, keys and clicks. Its one
 * signal:
 *
 *   moved ()   the current file, or the width, may have changed
 */
#define TDAD_TYPE_DIFF_LINES (tdad_diff_lines_get_type ())
G_DECLARE_FINAL_TYPE (TdadDiffLines, tdad_diff_lines, TDAD, DIFF_LINES, AdwBin)

/* Takes @patch. If it @has_same_lines as the last one, the place and the folds stay. */
void tdad_diff_lines_set_patch (TdadDiffLines *self, TdadPatch *patch, gboolean has_same_lines);

/* None of these is ever NULL. */
const TdadPatch *tdad_diff_lines_get_patch (TdadDiffLines *self);
TdadDiffRows *tdad_diff_lines_get_rows (TdadDiffLines *self);
TdadDiffNotes *tdad_diff_lines_get_notes (TdadDiffLines *self);
TdadRowScroller *tdad_diff_lines_get_scroller (TdadDiffLines *self);

/* Call it after changing the notes or the folds. The draft among the notes gets an editor. */
void tdad_diff_lines_refresh (TdadDiffLines *self);

/* The TdadCommentCard of the draft, or NULL. */
GtkWidget *tdad_diff_lines_get_editor (TdadDiffLines *self);

void tdad_diff_lines_set_can_comment (TdadDiffLines *self, gboolean can_comment);
gboolean tdad_diff_lines_get_can_comment (TdadDiffLines *self);

/* It stays unified while it is narrower than the width for two sides. */
void tdad_diff_lines_set_split (TdadDiffLines *self, gboolean is_split);
int tdad_diff_lines_get_split_width (TdadDiffLines *self);

TdadDiffSelection tdad_diff_lines_get_selection (TdadDiffLines *self);
void tdad_diff_lines_select (TdadDiffLines *self, TdadDiffSelection selection);

/* Puts the cursor on @row, and scrolls to it. */
void tdad_diff_lines_go_to_row (TdadDiffLines *self, guint row, TdadReveal how);

/* The same for a byte of a line, whose file it unfolds. The line -1 is the heading. */
void tdad_diff_lines_go_to (TdadDiffLines *self, guint file, int line, guint offset);

/* The cursor's row while that is in view, else the top one; -1 if there are no rows. */
int tdad_diff_lines_get_current_row (TdadDiffLines *self);

/* Marks these TdadDiffMatches, which may be NULL, and one of them more strongly. */
void tdad_diff_lines_set_matches (TdadDiffLines *self, GArray *matches, guint current);

/* Where the pointer is; the row -1 is nowhere. */
void tdad_diff_lines_hover (TdadDiffLines *self, int row, TdadDiffSide side);
