#pragma once
#include "slack/tdad-slack-post.h"

/* The queue of direct messages to one member. tdad_slack_chat_send() returns at once, and the posts
 * go out in order whenever Slack can take them. Failures are reported by the API's signals. */
typedef struct TdadSlackChat TdadSlackChat;

TdadSlackChat *tdad_slack_chat_new (TdadSlackApi *api, const char *user);
void tdad_slack_chat_free (TdadSlackChat *self);

void tdad_slack_chat_send (TdadSlackChat *self, TdadSlackPost *post);
gboolean tdad_slack_chat_is_idle (const TdadSlackChat *self);
