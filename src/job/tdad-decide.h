#pragma once
#include "status/tdad-status.h"

/* Stores the user's answers to a feature's question, with or without a running Auto-Pilot. Front
 * ends reach these through service/tdad-request.h. Each call blocks, and returns a sentence for the
 * user on what follows. It returns NULL with an error if nothing waits for that answer, or if an
 * agent is the caller. */

/* Fails if an agent has started this process. */
gboolean tdad_decide_check_is_user (GError **error);

/* Answers the feature's open question. If it has none but its tests differ from their seal,
 * approving accepts the tests as they are, and rejecting restores the sealed tests. @note may be
 * NULL. */
char *tdad_decide (const char *root, const char *target, TdadReply reply, const char *note,
                   GError **error);

/* Gives a stuck feature fresh attempts, keeping its work so far. A feature with flaky tests goes to
 * an agent that makes them reliable. */
char *tdad_decide_retry (const char *root, const char *target, const char *note, GError **error);

/* Whether the feature has flaky tests and no job, so that a retry would make them reliable. */
gboolean tdad_decide_can_make_reliable (const TdadNodeStatus *feature);

/* Whether a refactor is accepted, and no Auto-Pilot is running to land it. The caller should then
 * start a run with `only_lands`. */
gboolean tdad_decide_awaits_landing (const char *root);
