#pragma once
#include <glib.h>

/* A reviewer's comments on lines of a feature's waiting change. */

/* Blocks. Makes one note for the next agent of @note, which may be NULL, and @comments. Each of
 * those is `FILE:LINE:TEXT` or `FILE:FIRST-LAST:TEXT`, and is given with the lines as the change
 * has them. Fails if one names no line of that change's files. */
char *tdad_review_comments_dup_note (const char *root, const char *target, const char *note,
                                     const char *const *comments, GError **error);
