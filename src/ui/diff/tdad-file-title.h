#pragma once
#include "ui/diff/tdad-diff-notes.h"
#include <gtk/gtk.h>

/* A file of a diff with its counts: above its lines, or in the list of files. */

/* Its buttons activate lines.fold, lines.comment-on and lines.open with @row. */
GtkWidget *tdad_file_title_new_heading (const TdadPatchFile *file, TdadNoteCount count, guint row,
                                        gboolean is_folded, gboolean can_comment);
GtkWidget *tdad_file_title_new_entry (const TdadPatchFile *file, TdadNoteCount count);

/* Appends the counts of @file to the GtkBox @row. */
void tdad_file_title_add_counts (GtkWidget *row, const TdadPatchFile *file, TdadNoteCount count);

/* Shows `+3` and `−1` in these labels, and hides one that would show 0. */
void tdad_file_title_show_counts (GtkLabel *added, GtkLabel *removed, guint n_added,
                                  guint n_removed);
