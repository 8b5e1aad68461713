#include "slack/tdad-slack-chat.h"

/* In a long outage, the oldest give way. */
#define MAX_WAITING 500

struct TdadSlackChat {
  TdadSlackApi *api;
  GCancellable *cancel;
  char *user;
  char *channel;      /* NULL until the first post */
  GHashTable *stamps; /* key → ts */
  GQueue waiting;
  TdadSlackPost *sending;
  char *file_id; /* of the picture that it is sending */
};

static void send_next (TdadSlackChat *self);

TdadSlackPost *
tdad_slack_post_new (const char *key, const char *parent, JsonObject *message)
{
  TdadSlackPost *self = g_rc_box_new0 (TdadSlackPost);

  self->key = g_strdup (key);
  self->parent = g_strdup (parent);
  self->message = message;
  return self;
}

static void
clear_post (gpointer data)
{
  TdadSlackPost *self = data;

  g_free (self->key);
  g_free (self->parent);
  g_clear_pointer (&self->message, json_object_unref);
  g_clear_pointer (&self->picture, g_bytes_unref);
}

void
tdad_slack_post_unref (TdadSlackPost *self)
{
  g_rc_box_release_full (self, clear_post);
}

static void
call (TdadSlackChat *self, const char *method, JsonObject *arguments, GAsyncReadyCallback callback)
{
  tdad_slack_api_call (self->api, method, arguments, TDAD_SLACK_KEEP_TRYING, self->cancel, callback,
                       self);
}

static const char *
find_stamp (const TdadSlackChat *self, const char *key)
{
  return key != NULL ? g_hash_table_lookup (self->stamps, key) : NULL;
}

/* NULL too if the parent could not be posted. */
static const char *
find_thread (const TdadSlackChat *self)
{
  const char *parent = self->sending->parent;

  return parent != NULL && g_ascii_isdigit (*parent) ? parent : find_stamp (self, parent);
}

/* What Slack refuses is dropped; the API has said why. */
static void
finish_post (TdadSlackChat *self)
{
  g_clear_pointer (&self->sending, tdad_slack_post_unref);
  g_clear_pointer (&self->file_id, g_free);
  send_next (self);
}

/* NULL if the chat is gone, or has gone on to its next post. */
static JsonObject *
take_answer (TdadSlackChat *self, GAsyncResult *result)
{
  JsonObject *answer = tdad_slack_api_finish (result, NULL);

  if (answer == NULL && !tdad_slack_is_cancelled (result))
    finish_post (self);
  return answer;
}

static void
on_sent (GObject *api, GAsyncResult *result, gpointer data)
{
  TdadSlackChat *self = data;
  g_autoptr (JsonObject) answer = take_answer (self, result);
  const char *stamp = tdad_json_get_string (answer, "ts");

  if (answer == NULL)
    return;
  if (self->sending->key != NULL && stamp != NULL)
    g_hash_table_insert (self->stamps, g_strdup (self->sending->key), g_strdup (stamp));
  finish_post (self);
}

static void
on_uploaded (GObject *api, GAsyncResult *result, gpointer data)
{
  TdadSlackChat *self = data;
  g_autoptr (JsonObject) answer = take_answer (self, result);

  if (answer == NULL)
    return;

  g_autoptr (JsonObject) arguments
      = tdad_slack_object_new ("channel_id", self->channel, "thread_ts", find_thread (self), NULL);
  json_array_add_object_element (tdad_json_ensure_array (arguments, "files"),
                                 tdad_slack_object_new ("id", self->file_id, NULL));
  call (self, "files.completeUploadExternal", arguments, on_sent);
}

static void
on_upload_address (GObject *api, GAsyncResult *result, gpointer data)
{
  TdadSlackChat *self = data;
  g_autoptr (JsonObject) answer = take_answer (self, result);

  if (answer == NULL)
    return;
  self->file_id = g_strdup (tdad_json_get_string (answer, "file_id"));
  tdad_slack_api_upload (self->api, tdad_json_get_string (answer, "upload_url"),
                         self->sending->picture, self->cancel, on_uploaded, self);
}

static void
send_picture (TdadSlackChat *self)
{
  g_autoptr (JsonObject) arguments = tdad_slack_object_new ("filename", "screenshot.png", NULL);

  json_object_set_int_member (arguments, "length", g_bytes_get_size (self->sending->picture));
  call (self, "files.getUploadURLExternal", arguments, on_upload_address);
}

static void
send_message (TdadSlackChat *self)
{
  g_autoptr (JsonObject) arguments = tdad_slack_object_copy (self->sending->message);
  const char *stamp = find_stamp (self, self->sending->key);

  json_object_set_string_member (arguments, "channel", self->channel);
  if (stamp != NULL)
    json_object_set_string_member (arguments, "ts", stamp);
  else if (find_thread (self) != NULL)
    json_object_set_string_member (arguments, "thread_ts", find_thread (self));
  call (self, stamp != NULL ? "chat.update" : "chat.postMessage", arguments, on_sent);
}

static void
send_in_channel (TdadSlackChat *self)
{
  if (self->channel == NULL)
    finish_post (self);
  else if (self->sending->picture != NULL)
    send_picture (self);
  else
    send_message (self);
}

static void
on_opened (GObject *api, GAsyncResult *result, gpointer data)
{
  TdadSlackChat *self = data;
  g_autoptr (JsonObject) answer = take_answer (self, result);

  if (answer == NULL)
    return;
  self->channel = g_strdup (tdad_json_get_string (tdad_json_get_object (answer, "channel"), "id"));
  send_in_channel (self);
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
    call (self, "conversations.open", whom, on_opened);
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
    earlier->data = g_rc_box_acquire (post);
    return;
  }
  if (self->waiting.length == MAX_WAITING)
    tdad_slack_post_unref (g_queue_pop_head (&self->waiting));
  g_queue_push_tail (&self->waiting, g_rc_box_acquire (post));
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
  g_free (self->file_id);
  g_free (self);
}
