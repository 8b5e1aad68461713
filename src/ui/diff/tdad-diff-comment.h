#pragma once
#include "ui/diff/tdad-patch.h"
#include "workspace/tdad-review-comments.h"

/* Makes a reviewer's comments from the lines of a patch, and finds their lines in a later patch. */

TdadLineComment *tdad_diff_comment_copy (const TdadLineComment *self);

/* Without text yet. @first and @last index the lines of @file; -1 means the whole file. */
TdadLineComment *tdad_diff_comment_new (const TdadPatchFile *file, int first, int last);

/* The index of its line in @file: the nearest with the same code. -1 if there is none. */
int tdad_diff_comment_find_line (const TdadLineComment *self, const TdadPatchFile *file);
