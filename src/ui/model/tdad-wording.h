#pragma once
#include "agent/tdad-answer.h"
#include "ops/tdad-node-wording.h"

/* The words that only the window needs, all plain text on one line. */

/* All that a card shows besides its title and state, for a screen reader. */
char *tdad_wording_dup_details (const TdadNodeStatus *status);

/* `finished`, `stuck` */
const char *tdad_wording_get_answer (const TdadAnswer *answer);

/* `3 Mar 2026, 14:05`, for seconds since 1970. */
char *tdad_wording_dup_time (gint64 time);

/* The core's clauses start in lower case. @text may be NULL. */
char *tdad_wording_dup_capitalized (const char *text);
