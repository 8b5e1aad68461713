#pragma once
#include "ui/diff/tdad-patch.h"
#include "ui/diff/tdad-word-diff.h"

typedef struct {
  guint file;
  int line;
  TdadTextRange range;
} TdadDiffMatch;

/* Each TdadDiffMatch of @text in the lines of @patch, in order. Case does not count. */
GArray *tdad_diff_search (const TdadPatch *patch, const char *text);

/* The index of the first of @matches that is in this line or after it; else their number. */
guint tdad_diff_search_find_from (GArray *matches, guint file, int line);
