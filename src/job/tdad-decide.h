#pragma once
#include "status/tdad-status.h"

/* The user's answers, with or without a running Auto-Pilot. Each blocks, and returns a sentence on
 * what follows. None can be given by one of Auto-Pilot's agents. */

/* Fails if an agent has started this process. */
gboolean tdad_decide_check_is_user (GError **error);

/* Answers the feature's open decision. With none, and tests that differ from their seal, approving
 * accepts them as they are and rejecting restores the sealed ones. @note may be NULL. */
char *tdad_decide (const char *root, const char *target, TdadReply reply, const char *note,
                   GError **error);

/* Gives a feature that has come to a dead end fresh attempts, from where it stands. One with flaky
 * tests goes to an agent, to have them made reliable. */
char *tdad_decide_retry (const char *root, const char *target, const char *note, GError **error);

/* Whether that is on offer, although no job asks for it. */
gboolean tdad_decide_can_make_reliable (const TdadNodeStatus *feature);

/* Whether a refactor is accepted, and no Auto-Pilot is running to land it. One that is started with
 * only_lands then does. */
gboolean tdad_decide_awaits_landing (const char *root);
