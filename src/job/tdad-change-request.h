#pragma once
#include "status/tdad-status.h"

/* A change that the user asks for in words. It waits in the store until the feature's next job
 * takes it up, which then revises the spec, the tests and the code. All calls block. */

/* Whether the feature has more than a description, so that agents have something to revise. */
gboolean tdad_change_needs_agents (const TdadNodeStatus *feature);

/* Adds @text to what is asked of such a feature. Its description then counts as built. */
gboolean tdad_change_request_for (const TdadStatus *status, const TdadNode *feature,
                                  const char *text, GError **error);

/* For any feature: one that is only planned gets @text added to its description. Returns a sentence
 * on what follows. */
char *tdad_change_request (const char *root, const char *target, const char *text, GError **error);

/* What to tell the user of a built feature whose description has been edited; else NULL. */
char *tdad_change_dup_offer (const TdadNodeStatus *feature);

/* The answer to the offer that an edited description brings. Returns a sentence too. */
char *tdad_change_follow_description (const TdadStatus *status, const TdadNode *feature,
                                      gboolean is_wanted, const char *note, GError **error);
