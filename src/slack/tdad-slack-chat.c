#include "slack/tdad-slack-chat.h"

/* In a long outage, the oldest posts are dropped beyond this number. */
#define MAX_WAITING 500

struct TdadSlackChat {
  TdadSlackApi *api;
  GCancellable *cancel;
  char *user;
  char *channel;      /* NULL until the first post */
  GHashTable *stamps; /* key → ts */
  GQueue waiting;
  TdadSlackPost *sending;
};

static void send_next (TdadSlackChat *self);

static const char *
find_stamp (const TdadSlackChat *self, const char *key)
{
  return key != NULL ? g_hash_table_lookup (self->stamps, key) : NULL;
}

/* The ts of the message to reply to. NULL if there is no parent, or if it could not be posted. */
static const char *
find_thread (const TdadSlackChat *self)
{
  const char *parent = self->sending->parent;

  return parent != NULL && g_ascii_isdigit (*parent) ? parent : find_stamp (self, parent);
}

static void
finish_post (TdadSlackChat *self)
{
  g_clear_pointer (&self->sending, tdad_slack_post_unref);
  send_next (self);
}

static void
on_sent (GObject *api, GAsyncResult *result, gpointer data)
{
  TdadSlackChat *self = data;
  g_autofree char *stamp = tdad_slack_post_finish (result);

  if (tdad_slack_is_cancelled (result))
    return;
  if (self->sending->key != NULL && stamp != NULL)
    g_hash_table_insert (self->stamps, g_strdup (self->sending->key), g_steal_pointer (&stamp));
  finish_post (self);
}

static void
send_in_channel (TdadSlackChat *self)
{
  TdadSlackPlace place
      = { self->channel, find_thread (self), find_stamp (self, self->sending->key) };

  tdad_slack_post_send (self->sending, self->api, place, self->cancel, on_sent, self);
}

static void
on_opened (GObject *api, GAsyncResult *result, gpointer data)
{
  TdadSlackChat *self = data;
  g_autoptr (JsonObject) response = tdad_slack_api_finish (result, NULL);

  if (tdad_slack_is_cancelled (result))
    return;
  self->channel
      = g_strdup (tdad_json_get_string (tdad_json_get_object (response, "channel"), "id"));
  if (self->channel != NULL)
    send_in_channel (self);
  else
    finish_post (self);
}

static void
send_next (TdadSlackChat *self)
{
  if (self->sending != NULL || g_queue_is_empty (&self->waiting))
    return;

  g_autoptr (JsonObject) whom = tdad_slack_object_new ("users", self->user, NULL);
  self->sending = g_queue_pop_head (&self->waiting);
  if (self->channel != NULL)
    send_in_channel (self);
  else
    tdad_slack_api_call (self->api, "conversations.open", whom, TDAD_SLACK_KEEP_TRYING,
                         self->cancel, on_opened, self);
}

static int
compare_keys (gconstpointer post, gconstpointer key)
{
  return g_strcmp0 (((const TdadSlackPost *)post)->key, key);
}

void
tdad_slack_chat_send (TdadSlackChat *self, TdadSlackPost *post)
{
  GList *earlier
      = post->key != NULL ? g_queue_find_custom (&self->waiting, post->key, compare_keys) : NULL;

  if (earlier != NULL) {
    tdad_slack_post_unref (earlier->data);
    earlier->data = tdad_slack_post_ref (post);
    return;
  }
  if (self->waiting.length == MAX_WAITING)
    tdad_slack_post_unref (g_queue_pop_head (&self->waiting));
  g_queue_push_tail (&self->waiting, tdad_slack_post_ref (post));
  send_next (self);
}

gboolean
tdad_slack_chat_is_idle (const TdadSlackChat *self)
{
  return self->sending == NULL;
}

TdadSlackChat *
tdad_slack_chat_new (TdadSlackApi *api, const char *user)
{
  TdadSlackChat *self = g_new0 (TdadSlackChat, 1);

  self->api = g_object_ref (api);
  self->cancel = g_cancellable_new ();
  self->user = g_strdup (user);
  self->stamps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
tdad_slack_chat_free (TdadSlackChat *self)
{
  g_cancellable_cancel (self->cancel);
  g_queue_clear_full (&self->waiting, (GDestroyNotify)tdad_slack_post_unref);
  g_clear_pointer (&self->sending, tdad_slack_post_unref);
  g_hash_table_unref (self->stamps);
  g_object_unref (self->cancel);
  g_object_unref (self->api);
  g_free (self->user);
  g_free (self->channel);
  g_free (self);
}
