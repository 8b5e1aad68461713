#include "slack/tdad-slack-private.h"

#include "slack/tdad-slack-pace.h"
#include "slack/views/tdad-slack-text.h"
#include <glib/gi18n.h>

#define LONGEST_FAREWELL_MS 10000
#define FAREWELL_CHECK_MS 50

G_DEFINE_FINAL_TYPE (TdadSlack, tdad_slack, G_TYPE_OBJECT)

static guint news_signal;

static void
tell (TdadSlack *self, const char *line)
{
  if (self->state != TDAD_SLACK_FAILED && self->host != NULL)
    g_signal_emit (self, news_signal, 0, line);
}

static void
set_state (TdadSlack *self, TdadSlackState state, const char *line)
{
  if (self->state == TDAD_SLACK_FAILED)
    return;
  self->state = state;
  if (self->host != NULL)
    g_signal_emit (self, news_signal, 0, line);
}

TdadSlackState
tdad_slack_get_state (TdadSlack *self)
{
  return self->state;
}

static void
on_failed (TdadSlack *self, const char *message)
{
  set_state (self, TDAD_SLACK_FAILED, message);
}

static void
on_lost (TdadSlack *self, const char *message)
{
  g_autofree char *line = g_strdup_printf (_("%s; connecting again"), message);

  set_state (self, TDAD_SLACK_CONNECTING, line);
}

static void
on_connected (TdadSlack *self, gboolean is_shared)
{
  if (self->state != TDAD_SLACK_CONNECTED)
    set_state (self, TDAD_SLACK_CONNECTED,
               is_shared ? _("connected to Slack, but so is another program with this app, and "
                             "it will take some of the clicks; give each computer its own app")
                         : _("connected to Slack"));
  tdad_slack_refresh (self, TRUE);
}

static void
listen_to (TdadSlack *self, gpointer source, const char *signal, GCallback handler)
{
  g_signal_connect_object (source, signal, handler, self, G_CONNECT_SWAPPED);
}

static void
on_identified (GObject *api, GAsyncResult *result, gpointer data)
{
  g_autoptr (TdadSlack) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) identity = tdad_slack_api_finish (result, &error);

  if (self->host == NULL)
    return;
  self->team = g_strdup (tdad_json_get_string (identity, "team_id"));
  if (self->team == NULL) {
    on_failed (self, error != NULL ? error->message : _("the bot token belongs to no workspace"));
    return;
  }
  self->socket = tdad_slack_socket_new (self->api);
  listen_to (self, self->socket, "connected", G_CALLBACK (on_connected));
  listen_to (self, self->socket, "lost", G_CALLBACK (on_lost));
  listen_to (self, self->socket, "disabled", G_CALLBACK (on_failed));
  listen_to (self, self->socket, "envelope", G_CALLBACK (tdad_slack_take_envelope));
}

/* Slack gives each click to any one of an app's sockets. */
static TdadLock *
lock_app (const TdadSlackSetup *setup, GError **error)
{
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "tdad", NULL);
  g_autofree char *app = tdad_slack_text_digest (setup->tokens[TDAD_TOKEN_BOT], NULL);
  g_autofree char *path = g_strconcat ("slack/", app, ".lock", NULL);
  g_autoptr (GError) cause = NULL;

  /* If this fails, so does the lock, which says why. */
  g_mkdir_with_parents (folder, 0700);

  g_autofree char *real = realpath (folder, NULL);
  TdadLock *lock = tdad_lock_try (real != NULL ? real : folder, path, &cause);
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_BUSY))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_BUSY,
                         _("another window or `tdad slack` is using this Slack app"));
  else if (cause != NULL)
    g_propagate_prefixed_error (error, g_steal_pointer (&cause), "%s: ", folder);
  return lock;
}

TdadSlack *
tdad_slack_start (TdadSlackSetup *setup, const char *root, TdadLiveStatus *live_status,
                  const TdadSlackHost *host, gpointer host_data, GError **error)
{
  TdadLock *lock = lock_app (setup, error);

  if (lock == NULL)
    return NULL;

  TdadSlack *self = g_object_new (TDAD_TYPE_SLACK, NULL);
  self->lock = lock;
  self->setup = tdad_slack_setup_ref (setup);
  self->root = g_strdup (root);
  self->live_status = g_object_ref (live_status);
  self->host = host;
  self->host_data = host_data;
  self->progress = tdad_slack_progress_new (setup->sends_screenshots);
  self->api = tdad_slack_api_new (setup);
  for (GStrv id = setup->users; *id != NULL; id++) {
    TdadSlackUser user = { .chat = tdad_slack_chat_new (self->api, *id),
                           .tab = tdad_slack_tab_new (self->api, *id) };
    g_hash_table_insert (self->users, *id, g_memdup2 (&user, sizeof user));
  }
  listen_to (self, self->api, "troubled", G_CALLBACK (tell));
  listen_to (self, self->api, "revoked", G_CALLBACK (on_failed));
  listen_to (self, live_status, "loaded", G_CALLBACK (tdad_slack_take_status));
  tdad_live_status_refresh (live_status);
  tdad_slack_api_call (self->api, "auth.test", NULL, TDAD_SLACK_KEEP_TRYING, self->cancel,
                       on_identified, g_object_ref (self));
  return self;
}

static gboolean
has_mail (gpointer id, gpointer value, gpointer data)
{
  const TdadSlackUser *user = value;

  return !tdad_slack_chat_is_idle (user->chat) || !tdad_slack_tab_is_idle (user->tab);
}

static void
clear_tab (gpointer id, gpointer user, gpointer data)
{
  tdad_slack_tab_clear (((TdadSlackUser *)user)->tab);
}

/* From the main loop, so that no signal of the socket is under way. */
static gboolean
take_leave (gpointer task)
{
  TdadSlack *self = g_task_get_source_object (task);
  const TdadSlackRun *oldest = g_queue_peek_head (&self->runs);

  g_clear_object (&self->socket);
  if (self->state == TDAD_SLACK_CONNECTED && tdad_slack_now () < self->stop_by) {
    g_hash_table_foreach (self->users, clear_tab, NULL);
    if (self->is_refreshing || (oldest != NULL && oldest->is_over)
        || g_hash_table_find (self->users, has_mail, NULL) != NULL)
      return G_SOURCE_CONTINUE;
  }
  g_cancellable_cancel (self->cancel);
  g_clear_handle_id (&self->rest_id, g_source_remove);
  g_hash_table_remove_all (self->users);
  g_hash_table_remove_all (self->old_tabs);
  /* An edit that is being saved is seen through. */
  if (self->is_refreshing || !g_queue_is_empty (&self->errands))
    return G_SOURCE_CONTINUE;
  g_clear_pointer (&self->lock, tdad_lock_release);
  g_task_return_boolean (task, TRUE);
  return G_SOURCE_REMOVE;
}

void
tdad_slack_stop_async (TdadSlack *self, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, data);
  g_autoptr (GSource) timer = g_timeout_source_new (FAREWELL_CHECK_MS);

  self->host = NULL;
  self->stop_by = tdad_slack_now () + LONGEST_FAREWELL_MS;
  g_task_attach_source (task, timer, take_leave);
}

static void
free_user (gpointer data)
{
  TdadSlackUser *user = data;

  tdad_slack_chat_free (user->chat);
  tdad_slack_tab_free (user->tab);
  g_free (user->folder_id);
  g_free (user->notice);
  g_free (user);
}

static void
tdad_slack_finalize (GObject *object)
{
  TdadSlack *self = TDAD_SLACK (object);

  g_queue_clear_full (&self->runs, (GDestroyNotify)tdad_slack_run_free);
  g_clear_pointer (&self->status, tdad_status_unref);
  tdad_slack_progress_free (self->progress);
  g_hash_table_unref (self->seen);
  g_hash_table_unref (self->users);
  g_hash_table_unref (self->old_tabs);
  g_object_unref (self->api);
  g_object_unref (self->cancel);
  g_object_unref (self->live_status);
  tdad_slack_setup_unref (self->setup);
  g_free (self->team);
  g_free (self->root);
  G_OBJECT_CLASS (tdad_slack_parent_class)->finalize (object);
}

static void
tdad_slack_class_init (TdadSlackClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_slack_finalize;
  news_signal = g_signal_new ("news", TDAD_TYPE_SLACK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
tdad_slack_init (TdadSlack *self)
{
  self->cancel = g_cancellable_new ();
  self->users = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_user);
  self->old_tabs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                          (GDestroyNotify)tdad_slack_tab_free);
  self->seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}
