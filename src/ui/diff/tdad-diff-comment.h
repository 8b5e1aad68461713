#pragma once
#include "ui/diff/tdad-patch.h"

/* What a reviewer says about a line of a diff, or about several. */
typedef struct {
  char *path;
  guint line;       /* the last one, under which it shows; 0 for the whole file */
  guint first_line; /* 0 unless it is about several */
  gboolean is_old;  /* the line was removed, so the numbers are those of the old file */
  char *code;       /* the text of `line`, by which it is found in a later diff; may be NULL */
  char *text;
} TdadDiffComment;

TdadDiffComment *tdad_diff_comment_copy (const TdadDiffComment *self);
void tdad_diff_comment_free (TdadDiffComment *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadDiffComment, tdad_diff_comment_free)

/* Without text yet. @first and @last index the lines of @file; -1 means the whole file. */
TdadDiffComment *tdad_diff_comment_new (const TdadPatchFile *file, int first, int last);

/* The index of its line in @file: the nearest with the same code. -1 if there is none. */
int tdad_diff_comment_find_line (const TdadDiffComment *self, const TdadPatchFile *file);
