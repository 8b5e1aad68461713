#pragma once
#include "review/tdad-review.h"

/* How far a change can be trusted, in a few words for each kind of evidence. */
typedef struct {
  char *text;          /* `6 of 7 mutants caught` */
  const char *meaning; /* a sentence for a newcomer */
  TdadTone tone;
} TdadEvidence;

/* TdadEvidence. What was never tried is said too, unless the work is unfinished. */
GArray *tdad_review_list_evidence (const TdadReview *review);
