#pragma once
#include "status/tdad-status.h"

/* A change to a feature that the user asks for in words, as with `tdad change`. The request waits
 * in the store until the feature's next job takes it up. That job revises the spec, the tests and
 * the code. All calls block. */

/* Whether the feature has more than a description, so that agents have something to revise. */
gboolean tdad_change_needs_agents (const TdadNodeStatus *feature);

/* Adds @text to the request for such a feature. TDAD then stops reporting its description as
 * edited. Fails for a test of the user's that has no spec. */
gboolean tdad_change_request_for (const TdadStatus *status, const TdadNode *feature,
                                  const char *text, GError **error);

/* Requests a change of any feature. If the feature is only planned, @text is added to its
 * description instead. Returns a sentence for the user on what follows. */
char *tdad_change_request (const char *root, const char *target, const char *text, GError **error);

/* What to tell the user of a built feature whose description has been edited; else NULL. */
char *tdad_change_dup_offer (const TdadNodeStatus *feature);

/* Answers whether a built feature should follow its edited description. Returns a sentence for the
 * user. */
char *tdad_change_follow_description (const TdadStatus *status, const TdadNode *feature,
                                      gboolean is_wanted, const char *note, GError **error);
