#pragma once
#include "review/tdad-review.h"

/* The row of labels that tells a reviewer how far to trust a change, with one label for each kind
 * of evidence. */
typedef struct {
  char *text;          /* `6 of 7 mutants caught` */
  const char *meaning; /* a sentence for a newcomer */
  TdadTone tone;
} TdadEvidence;

/* Returns TdadEvidence. For finished work, it also names the evidence that was never tried. */
GArray *tdad_review_list_evidence (const TdadReview *review);
