#pragma once
#include "ui/diff/tdad-code-row.h"

/* Holds a note under its line: on that line's side, in line with its text, and no wider than is
 * good to read. */
#define TDAD_TYPE_NOTE_ROW (tdad_note_row_get_type ())
G_DECLARE_FINAL_TYPE (TdadNoteRow, tdad_note_row, TDAD, NOTE_ROW, GtkWidget)

GtkWidget *tdad_note_row_new (GtkWidget *note);

/* For a row of the kind TDAD_ROW_UNTESTED or TDAD_ROW_FLAG. */
GtkWidget *tdad_note_row_new_mark (const TdadDiffRow *row);

void tdad_note_row_place (TdadNoteRow *self, const TdadDiffRow *row,
                          const TdadCodeMetrics *metrics);
