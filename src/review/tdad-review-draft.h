#pragma once
#include "workspace/tdad-review-comments.h"

/* What the user has written in Review about a piece of work, and not sent yet. The window stores it
 * as text (store/tdad-store-reviews.h), and tdad_review_answer() sends it. */
typedef struct {
  char *note;          /* or NULL */
  GPtrArray *comments; /* TdadLineComment */
  char *spec;          /* the spec under review, as the user has edited it; or NULL */
  char *spec_before;   /* the agent's spec that the user edited */
  char *earlier_spec;  /* the user's edit of a spec that an agent has rewritten since; or NULL */
} TdadReviewDraft;

TdadReviewDraft *tdad_review_draft_new (void);
void tdad_review_draft_free (TdadReviewDraft *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadReviewDraft, tdad_review_draft_free)

/* Formatting gives NULL for an empty draft. Parsing never fails: NULL or damaged text gives an
 * empty draft. */
char *tdad_review_draft_format (const TdadReviewDraft *self);
TdadReviewDraft *tdad_review_draft_parse (const char *text);
