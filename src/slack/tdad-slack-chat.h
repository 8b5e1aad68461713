#pragma once
#include "slack/tdad-slack-post.h"

/* The app's direct messages to one user, sent in order whenever Slack can take them. */
typedef struct TdadSlackChat TdadSlackChat;

TdadSlackChat *tdad_slack_chat_new (TdadSlackApi *api, const char *user);
void tdad_slack_chat_free (TdadSlackChat *self);

void tdad_slack_chat_send (TdadSlackChat *self, TdadSlackPost *post);
gboolean tdad_slack_chat_is_idle (const TdadSlackChat *self);
