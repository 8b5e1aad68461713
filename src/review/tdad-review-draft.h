#pragma once
#include "workspace/tdad-review-comments.h"

/* What the user has written about a piece of work, and not sent yet. */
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

/* As text to store, which is NULL for an empty draft. Parsing takes any text. */
char *tdad_review_draft_format (const TdadReviewDraft *self);
TdadReviewDraft *tdad_review_draft_parse (const char *text);
