#pragma once
#include "review/tdad-review-draft.h"
#include "review/tdad-review.h"

/* Blocks. Gives the answer @choice to what @seen shows, with all of @draft: the note and the
 * comments go to the next agent, and an edited spec replaces the job's. For landed work, Request
 * Changes asks for a change. Returns a sentence on what follows.
 *
 * Fails, and changes nothing, if the question, or what it is about, is no longer the one in @seen.
 */
char *tdad_review_answer (const TdadReview *seen, TdadChoice choice, const TdadReviewDraft *draft,
                          GError **error);

/* Blocks. Call this before approving outside Review. Fails if the feature asks about a spec that
 * the user has edited in Review, since that approval would pass over the edit. */
gboolean tdad_review_check_spec_unedited (const char *root, const char *key, GError **error);
