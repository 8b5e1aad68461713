#pragma once
#include "workspace/tdad-change-versions.h"

/* A reviewer's comments on lines of a feature's change. */

/* Blocks. Makes one note for the next agent of @note, which may be NULL, and @comments. Each of
 * those is `FILE:LINE:TEXT` or `FILE:FIRST-LAST:TEXT`, and is given with the lines as @commit has
 * them, or with NULL as the checkout does. Fails if a comment names no such line. */
char *tdad_review_comments_dup_note (const char *root, const char *commit, const char *note,
                                     const char *const *comments, GError **error);

typedef struct {
  char *path;
  guint line;       /* the last one; 0 for the whole file */
  guint first_line; /* 0 unless it is about several */
  gboolean is_old;  /* the numbers are those of the file before the change */
  char *code;       /* the text of `line`, by which it is found if it has moved; may be NULL */
  char *text;
} TdadLineComment;

void tdad_line_comment_free (TdadLineComment *self);

/* Blocks. The same note, of TdadLineComments on @change. A comment whose line is gone is kept. */
char *tdad_line_comments_dup_note (GPtrArray *comments, const TdadChangeVersions *change,
                                   const char *note, GError **error);
