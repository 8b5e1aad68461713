#pragma once
#include "slack/tdad-slack-api.h"

/* A message or a picture on its way. It never changes, so several chats may share it. */
typedef struct {
  char *key;    /* a later post with this key replaces it, in Slack too; may be NULL */
  char *parent; /* the key or the ts of the message that it replies to; may be NULL */
  JsonObject *message;
  GBytes *picture; /* a PNG, in place of the message */
} TdadSlackPost;

/* Takes @message, which may be NULL. */
TdadSlackPost *tdad_slack_post_new (const char *key, const char *parent, JsonObject *message);
void tdad_slack_post_unref (TdadSlackPost *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSlackPost, tdad_slack_post_unref)

/* The app's direct messages to one user, sent in order whenever Slack can take them. */
typedef struct TdadSlackChat TdadSlackChat;

TdadSlackChat *tdad_slack_chat_new (TdadSlackApi *api, const char *user);
void tdad_slack_chat_free (TdadSlackChat *self);

void tdad_slack_chat_send (TdadSlackChat *self, TdadSlackPost *post);
gboolean tdad_slack_chat_is_idle (const TdadSlackChat *self);
