#pragma once
#include "base/tdad-mask.h"
#include "landing/tdad-candidate.h"
#include "proof/mutation/tdad-strength.h"
#include "store/tdad-store.h"

/* What TDAD writes into a pull request, and what a fixer gets to read from one. Both are in
 * English, masked and bounded. */

typedef struct {
  const TdadProject *project; /* at the candidate's commit */
  const TdadCandidate *candidate;
  const TdadRecord *record; /* for its flags and its agents' notes */
  const TdadStrength *strength;
  guint n_others;       /* the other features whose tests ran there */
  const char *failures; /* a reason on what fails without the commit too, or NULL */
  const char *beneath;  /* the address of the pull request that it is stacked on, or NULL */
} TdadPullEvidence;

/* Blocks. Markdown, in which all text of users and agents is fenced. So it mentions nobody, closes
 * no issue, loads no image and gives the forge no command. */
char *tdad_pull_text_describe (const TdadPullEvidence *evidence, const TdadMask *mask);

/* Takes as much of @feedback, a list of TdadFeedback, as fits a prompt, and drops the rest from
 * that list. Returns it as a failure for the fixer. */
TdadResult *tdad_pull_text_quote_feedback (GPtrArray *feedback, const TdadMask *mask);
