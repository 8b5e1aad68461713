#pragma once
#include "base/tdad-json.h"
#include "base/tdad-mask.h"

/* Prepares text for Slack, and decodes text from Slack. */

/* Lengths are in UTF-16 units, the larger of the ways in which Slack may count characters. */
gsize tdad_slack_text_length (const char *text);

/* Points just after the longest prefix of @text that fits in @limit. */
const char *tdad_slack_text_skip (const char *text, gsize limit);

/* Without control characters and secrets. @mask may be NULL. */
char *tdad_slack_text_clean (const TdadMask *mask, const char *text);

/* Cleans @text, and then cuts it to @limit with an ellipsis. Cutting first could leave half a
 * secret. */
char *tdad_slack_text_fit (const TdadMask *mask, const char *text, gsize limit);

/* For a message's `text`, in which Slack reads `<…>` as a mention or a link. */
char *tdad_slack_text_escape (const char *text);

/* What a person typed, from the form in which Slack delivers it. */
char *tdad_slack_text_decode (const char *text);

/* A form's value without control characters; empty if it has none of that name. */
char *tdad_slack_text_dup_typed (JsonObject *values, const char *name);

/* @stored was shown as @shown, which has its secrets masked, and a person has made @typed of that.
 * Returns @typed with the secrets back. NULL if a line with a secret was changed, or if it cannot
 * be told which secret belongs where. */
char *tdad_slack_text_unmask (const char *stored, const char *shown, const char *typed);

/* A short digest of the texts up to the first NULL. */
char *tdad_slack_text_digest (const char *first, ...) G_GNUC_NULL_TERMINATED;
