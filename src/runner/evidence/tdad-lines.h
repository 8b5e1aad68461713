#pragma once
#include <glib.h>

/* Sets of line numbers, as arrays of TdadLineRange that are in order and apart. */

typedef struct {
  guint first;
  guint last;
} TdadLineRange;

GArray *tdad_lines_new (void);
void tdad_lines_add (GArray *lines, guint first, guint last);
void tdad_lines_add_all (GArray *lines, const GArray *more);

/* @taken may be NULL. */
GArray *tdad_lines_subtract (const GArray *lines, const GArray *taken);

guint tdad_lines_count (const GArray *lines);

/* `3-9, 14`, and an ellipsis after @max_ranges. */
char *tdad_lines_format (const GArray *lines, guint max_ranges);

/* Adds what tdad_lines_format() wrote. @text may be NULL. */
void tdad_lines_parse (GArray *lines, const char *text);
