#pragma once
#include "review/tdad-review.h"

/* Whether the files of what @review shows are on a branch, and not in the user's checkout. */
gboolean tdad_review_needs_copy (const TdadReview *review);

/* Blocks. The project's root in which the user's own tools find those files: the checkout, or else
 * a worktree with exactly that version. No job uses such a worktree, and nothing is run in it.
 * Making one removes those that are a day old, unless the user has changed something there. */
char *tdad_review_dup_folder (const TdadReview *review, GError **error);
