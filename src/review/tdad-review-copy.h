#pragma once
#include "review/tdad-review.h"

/* Blocks. Returns the folder in which the user's editor or terminal finds the files of @review. For
 * landed work and for work in place, that is the project's root. A change on a branch gets a copy:
 * a worktree with exactly that version, which no job uses and in which TDAD runs nothing.
 *
 * Making a copy removes the copies that nobody has opened for a day. A copy in which the user has
 * edited, added or committed anything stays. Fails if git cannot make the worktree. */
char *tdad_review_dup_folder (const TdadReview *review, GError **error);
