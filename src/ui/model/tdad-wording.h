#pragma once
#include "agent/tdad-answer.h"
#include "status/tdad-node-wording.h"

/* Words about features and agents that only the window needs. All are translated plain text, on
 * one line unless a function says otherwise. */

/* All that a card shows besides its title and state, for a screen reader. */
char *tdad_wording_dup_details (const TdadNodeStatus *status);

/* What the history says of it: `Regressed`, `Flaky` or nothing. */
const char *tdad_wording_get_mark (const TdadNodeStatus *status);

/* `2 tests passed before and fail now` */
char *tdad_wording_dup_regressions (guint count);

/* A regression's last good commit and what changed since, on up to three lines. */
char *tdad_wording_dup_changes_since (JsonObject *regression);

/* `finished`, `stuck` */
const char *tdad_wording_get_answer (TdadAnswerKind kind);

/* `3 Mar 2026, 14:05`, for seconds since 1970. */
char *tdad_wording_dup_time (gint64 time);
