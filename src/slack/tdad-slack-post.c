#include "slack/tdad-slack-post.h"

#include <glib/gi18n.h>

/* The data of a task whose source is the API. */
typedef struct {
  TdadSlackPost *post;
  TdadSlackPlace place;
  GAsyncResult *in_doubt; /* the call whose message is being looked for */
  char *file_id;
} Delivery;

static JsonObject *
get_first_block (JsonObject *message)
{
  JsonArray *blocks = tdad_json_get_array (message, "blocks");

  return tdad_json_length (blocks) > 0 ? tdad_json_object_at (blocks, 0) : NULL;
}

TdadSlackPost *
tdad_slack_post_new (const char *key, const char *parent, JsonObject *message)
{
  TdadSlackPost *self = g_rc_box_new0 (TdadSlackPost);
  g_autofree char *id = g_uuid_string_random ();

  self->key = g_strdup (key);
  self->parent = g_strdup (parent);
  self->message = message;
  if (get_first_block (message) != NULL)
    json_object_set_string_member (get_first_block (message), "block_id", id);
  return self;
}

TdadSlackPost *
tdad_slack_post_ref (TdadSlackPost *self)
{
  return g_rc_box_acquire (self);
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
free_delivery (gpointer data)
{
  Delivery *self = data;

  tdad_slack_post_unref (self->post);
  g_clear_object (&self->in_doubt);
  g_free (self->file_id);
  g_free (self);
}

static void
call (GTask *task, const char *method, JsonObject *arguments, TdadSlackPatience patience,
      GAsyncReadyCallback callback)
{
  tdad_slack_api_call (g_task_get_source_object (task), method, arguments, patience,
                       g_task_get_cancellable (task), callback, g_object_ref (task));
}

/* @message may be NULL. */
static void
end_with (GTask *task, JsonObject *message)
{
  g_task_return_pointer (task, g_strdup (tdad_json_get_string (message, "ts")), g_free);
}

static void
on_last_response (GObject *api, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  g_autoptr (JsonObject) response = tdad_slack_api_finish (result, NULL);

  end_with (task, response);
}

/* Repeating an update is harmless, but repeating a new message would post it twice. */
static void
send_message (GTask *task, JsonObject *message, TdadSlackPatience if_new,
              GAsyncReadyCallback callback)
{
  const TdadSlackPlace *place = &((Delivery *)g_task_get_task_data (task))->place;
  g_autoptr (JsonObject) arguments = tdad_slack_object_copy (message);

  json_object_set_string_member (arguments, "channel", place->channel);
  if (place->replaced != NULL) {
    json_object_set_string_member (arguments, "ts", place->replaced);
    call (task, "chat.update", arguments, TDAD_SLACK_KEEP_TRYING, callback);
    return;
  }
  if (place->thread != NULL)
    json_object_set_string_member (arguments, "thread_ts", place->thread);
  call (task, "chat.postMessage", arguments, if_new, callback);
}

/* Slack refuses some messages for limits that it does not document. Sending the first line alone
 * still tells the member that there is a question. */
static void
send_headline (GTask *task)
{
  const Delivery *self = g_task_get_task_data (task);
  g_autoptr (JsonObject) message = tdad_slack_object_copy (self->post->message);
  g_autofree char *text
      = g_strjoin ("\n", tdad_json_get_string (message, "text"),
                   _("Slack refused the rest of this message; see the Home tab."), NULL);

  json_object_remove_member (message, "blocks");
  json_object_set_string_member (message, "text", text);
  send_message (task, message, TDAD_SLACK_KEEP_TRYING, on_last_response);
}

static JsonObject *
find_among (const TdadSlackPost *self, JsonArray *messages)
{
  const char *id = tdad_json_get_string (get_first_block (self->message), "block_id");

  for (guint i = 0; id != NULL && i < tdad_json_length (messages); i++) {
    JsonObject *message = tdad_json_object_at (messages, i);

    if (g_strcmp0 (tdad_json_get_string (get_first_block (message), "block_id"), id) == 0)
      return message;
  }
  return NULL;
}

static void on_sent (GObject *api, GAsyncResult *result, gpointer data);

static void
on_looked (GObject *api, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Delivery *self = g_task_get_task_data (task);
  g_autoptr (GAsyncResult) in_doubt = g_steal_pointer (&self->in_doubt);
  g_autoptr (JsonObject) response = tdad_slack_api_finish (result, NULL);
  JsonObject *found = find_among (self->post, tdad_json_get_array (response, "messages"));

  if (found != NULL || tdad_slack_is_cancelled (result))
    end_with (task, found);
  else
    tdad_slack_api_repeat (in_doubt, on_sent, g_object_ref (task));
}

static void
look_for_message (GTask *task)
{
  const TdadSlackPlace *place = &((Delivery *)g_task_get_task_data (task))->place;
  g_autoptr (JsonObject) where
      = tdad_slack_object_new ("channel", place->channel, "ts", place->thread, NULL);

  call (task, place->thread != NULL ? "conversations.replies" : "conversations.history", where,
        TDAD_SLACK_KEEP_TRYING, on_looked);
}

static void
on_sent (GObject *api, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Delivery *self = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) response = tdad_slack_api_finish (result, &error);

  if (response != NULL || tdad_slack_is_cancelled (result)) {
    end_with (task, response);
  } else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT)) {
    self->in_doubt = g_object_ref (result);
    look_for_message (task);
  } else {
    send_headline (task);
  }
}

static void
on_uploaded (GObject *api, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  const Delivery *self = g_task_get_task_data (task);
  g_autoptr (JsonObject) response = tdad_slack_api_finish (result, NULL);

  if (response == NULL) {
    end_with (task, NULL);
    return;
  }

  g_autoptr (JsonObject) arguments = tdad_slack_object_new ("channel_id", self->place.channel,
                                                            "thread_ts", self->place.thread, NULL);
  json_array_add_object_element (tdad_json_ensure_array (arguments, "files"),
                                 tdad_slack_object_new ("id", self->file_id, NULL));
  call (task, "files.completeUploadExternal", arguments, TDAD_SLACK_KEEP_TRYING, on_last_response);
}

static void
on_upload_address (GObject *api, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Delivery *self = g_task_get_task_data (task);
  g_autoptr (JsonObject) response = tdad_slack_api_finish (result, NULL);

  self->file_id = g_strdup (tdad_json_get_string (response, "file_id"));
  if (response == NULL)
    end_with (task, NULL);
  else
    tdad_slack_api_upload (TDAD_SLACK_API (api), tdad_json_get_string (response, "upload_url"),
                           self->post->picture, g_task_get_cancellable (task), on_uploaded,
                           g_object_ref (task));
}

static void
send_picture (GTask *task, GBytes *picture)
{
  g_autoptr (JsonObject) arguments = tdad_slack_object_new ("filename", "screenshot.png", NULL);

  json_object_set_int_member (arguments, "length", g_bytes_get_size (picture));
  call (task, "files.getUploadURLExternal", arguments, TDAD_SLACK_KEEP_TRYING, on_upload_address);
}

void
tdad_slack_post_send (TdadSlackPost *self, TdadSlackApi *api, TdadSlackPlace place,
                      GCancellable *cancel, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (api, cancel, callback, data);
  Delivery delivery = { .post = tdad_slack_post_ref (self), .place = place };

  g_task_set_task_data (task, g_memdup2 (&delivery, sizeof delivery), free_delivery);
  if (self->picture != NULL)
    send_picture (task, self->picture);
  else
    send_message (task, self->message, TDAD_SLACK_TRY_UNTIL_IN_DOUBT, on_sent);
}

char *
tdad_slack_post_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
