#pragma once
#include "slack/tdad-slack-api.h"

/* A message or a picture on its way. It never changes, so several chats may share it. */
typedef struct {
  char *key;    /* a later post with this key replaces it, in Slack too; may be NULL */
  char *parent; /* the key or the ts of the message that it replies to; may be NULL */
  JsonObject *message;
  GBytes *picture; /* a PNG, in place of the message */
} TdadSlackPost;

/* Takes @message, which may be NULL, and gives its first block an id to know it by. */
TdadSlackPost *tdad_slack_post_new (const char *key, const char *parent, JsonObject *message);
TdadSlackPost *tdad_slack_post_ref (TdadSlackPost *self);
void tdad_slack_post_unref (TdadSlackPost *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSlackPost, tdad_slack_post_unref)

typedef struct {
  const char *channel;
  const char *thread;   /* the ts to reply to, or NULL */
  const char *replaced; /* the ts of the message to update instead, or NULL */
} TdadSlackPlace;

/* Sends it once, however long that takes. @place must last until it is done or cancelled. */
void tdad_slack_post_send (TdadSlackPost *self, TdadSlackApi *api, TdadSlackPlace place,
                           GCancellable *cancel, GAsyncReadyCallback callback, gpointer data);

/* The message's ts. NULL for a picture, and for what Slack has refused; the API has said why. */
char *tdad_slack_post_finish (GAsyncResult *result);
