#pragma once
#include <glib.h>

/* Bytes of a line, up to but without `end`. */
typedef struct {
  guint start;
  guint end;
} TdadTextRange;

/* The TdadTextRanges of the words in @text that @other lacks. Empty if the two have so little in
 * common that marks would not help. */
GArray *tdad_word_diff (const char *text, const char *other);
