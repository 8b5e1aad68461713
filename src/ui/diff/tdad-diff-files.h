#pragma once
#include "ui/diff/tdad-diff-notes.h"
#include <adwaita.h>

/* The files of a patch, under the names of their groups. Signal:
 *
 *   chosen (guint file, gboolean is_final)   else the user is still going through the list
 */
#define TDAD_TYPE_DIFF_FILES (tdad_diff_files_get_type ())
G_DECLARE_FINAL_TYPE (TdadDiffFiles, tdad_diff_files, TDAD, DIFF_FILES, AdwBin)

/* Borrows @patch until the next call, and takes @counts. */
void tdad_diff_files_show (TdadDiffFiles *self, const TdadPatch *patch, TdadNoteCount *counts);

/* Selects it and scrolls to it; -1 is none. */
void tdad_diff_files_set_current (TdadDiffFiles *self, int file);
