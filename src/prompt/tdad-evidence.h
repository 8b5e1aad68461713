#pragma once
#include "runner/tdad-result.h"

/* What happened before this step, as Markdown for an agent. Captured text is fenced. */

/* An earlier try at the same step. */
typedef struct {
  GStrv changed_files; /* from our own comparison, not the agent's word */
  char *notes;         /* what the agent wrote after `DONE:`, or NULL */
  char *failure;       /* why it did not count */
} TdadAttempt;

/* The run, in about @limit bytes at most. */
char *tdad_evidence_describe_result (const TdadResult *result, gsize limit);

/* The last few of @attempts (TdadAttempt), in a few kilobytes. NULL if there are none. */
char *tdad_evidence_describe_attempts (GPtrArray *attempts);
