#pragma once
#include "slack/tdad-slack-api.h"

/* A message or a picture to be posted in Slack. Callers usually hand it to a TdadSlackChat, which
 * calls tdad_slack_post_send(). A post never changes, so several chats may share it. A `ts` is
 * Slack's id of a message. */
typedef struct {
  char *key;    /* a later post with this key replaces it, in Slack too; may be NULL */
  char *parent; /* the key or the ts of the message that it replies to; may be NULL */
  JsonObject *message;
  GBytes *picture; /* a PNG, in place of the message */
} TdadSlackPost;

/* Takes @message, which may be NULL, and gives its first block a unique id. If Slack's response is
 * lost, that id shows whether the message has arrived. */
TdadSlackPost *tdad_slack_post_new (const char *key, const char *parent, JsonObject *message);
TdadSlackPost *tdad_slack_post_ref (TdadSlackPost *self);
void tdad_slack_post_unref (TdadSlackPost *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSlackPost, tdad_slack_post_unref)

typedef struct {
  const char *channel;
  const char *thread;   /* the ts to reply to, or NULL */
  const char *replaced; /* the ts of the message to update instead, or NULL */
} TdadSlackPlace;

/* Retries until the post is in Slack once. @place must stay valid until the callback or a cancel.
 */
void tdad_slack_post_send (TdadSlackPost *self, TdadSlackApi *api, TdadSlackPlace place,
                           GCancellable *cancel, GAsyncReadyCallback callback, gpointer data);

/* The message's ts. NULL for a picture, and for a message that Slack has refused. The API's
 * `troubled` signal gives the reason. */
char *tdad_slack_post_finish (GAsyncResult *result);
