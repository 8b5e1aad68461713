#pragma once
#include "ui/diff/tdad-diff-lines.h"

/* Finds text in all files of a diff, also in those that are folded. */
#define TDAD_TYPE_DIFF_FIND_BAR (tdad_diff_find_bar_get_type ())
G_DECLARE_FINAL_TYPE (TdadDiffFindBar, tdad_diff_find_bar, TDAD, DIFF_FIND_BAR, AdwBin)

/* Borrows @lines. @toggle shows and hides the bar. */
void tdad_diff_find_bar_attach (TdadDiffFindBar *self, TdadDiffLines *lines,
                                GtkToggleButton *toggle);

/* Starts with the selected text, if that is within a line. */
void tdad_diff_find_bar_open (TdadDiffFindBar *self);

/* To the next match, or with -1 the one before. */
void tdad_diff_find_bar_step (TdadDiffFindBar *self, int step);

/* After the lines got another patch. */
void tdad_diff_find_bar_renew (TdadDiffFindBar *self);
