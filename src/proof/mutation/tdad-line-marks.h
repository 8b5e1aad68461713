#pragma once
#include <glib.h>

/* Finds a line again after other lines of its file have changed, as they do whenever another
 * feature lands there. White space does not count, so neither do line endings and most
 * reformatting. */

/* A line that had mutants. */
typedef struct {
  guint line;
  guint hash;
  guint hash_above; /* of the nearest lines that are not blank */
  guint hash_below;
  guint n_alike; /* lines of the file with this text */
  guint n_caught;
  guint n_untried;
} TdadLineMark;

/* The lines of one file. */
typedef struct TdadLineIndex TdadLineIndex;

TdadLineIndex *tdad_line_index_new (GBytes *content);
void tdad_line_index_free (TdadLineIndex *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadLineIndex, tdad_line_index_free)

/* @line counts from 1, and must exist. */
TdadLineMark tdad_line_index_mark (const TdadLineIndex *self, guint line);

/* Where that line is now, or 0 if it has changed or gone. Among lines that are equally likely, it
 * takes the one nearest to @shift lines further down. */
guint tdad_line_index_find (const TdadLineIndex *self, const TdadLineMark *mark, int shift);

/* For an array of TdadLineMark. @text may be NULL. */
char *tdad_line_marks_format (const GArray *marks);
void tdad_line_marks_parse (GArray *marks, const char *text);
