#include "slack/tdad-slack-publisher.h"

#include "slack/tdad-slack-chat.h"
#include "slack/tdad-slack-pace.h"
#include "slack/tdad-slack-progress.h"
#include "slack/tdad-slack-tab.h"
#include "slack/views/tdad-slack-overview.h"

/* The pause between updates, for each member. It leaves part of the rate limit for their clicks. */
#define REST_MS 1000
/* Once a notice is this old, the next update removes it from the tab. */
#define NOTICE_MS 30000

typedef struct {
  TdadSlackChat *chat;
  TdadSlackTab *tab;

  /* What the tab shows */
  char *folder_id; /* NULL for the root */
  guint page;
  char *notice; /* masked; may be NULL */
  gint64 notice_at;
} User;

struct _TdadSlackPublisher {
  GObject parent_instance;
  TdadSlackApi *api;
  TdadSlackSetup *setup;
  TdadLiveStatus *live_status;
  GHashTable *users;    /* member ID → User; the allowed ones */
  GHashTable *old_tabs; /* member ID → TdadSlackTab, for members who were allowed earlier */

  TdadStatus *status; /* NULL until one has loaded since the last run ended */
  GQueue runs;        /* TdadSlackRun; only the last may be open */
  TdadSlackProgress *progress;

  gboolean is_connected;
  gboolean has_failed;
  gboolean is_stopping;
  gboolean is_closed;

  gboolean is_refreshing;
  gboolean needs_refresh;
  gboolean is_in_a_hurry;
  guint rest_id;
};

G_DEFINE_FINAL_TYPE (TdadSlackPublisher, tdad_slack_publisher, G_TYPE_OBJECT)

typedef struct {
  const char *user;
  char *folder_id;
  guint page;
  char *notice;
  JsonObject *view;
} Tab;

/* The data of one update. It holds copies, because a thread works on it. */
typedef struct {
  TdadStatus *status;
  TdadSlackRun *run; /* the oldest whose end has not been posted */
  char *open_run_id;
  GArray *tabs;
  GPtrArray *posts;
} Update;

static void
clear_tab (gpointer data)
{
  Tab *tab = data;

  g_free (tab->folder_id);
  g_free (tab->notice);
  json_object_unref (tab->view);
}

static void
free_update (gpointer data)
{
  Update *update = data;

  tdad_status_unref (update->status);
  g_clear_pointer (&update->run, tdad_slack_run_free);
  g_free (update->open_run_id);
  g_array_unref (update->tabs);
  g_ptr_array_unref (update->posts);
  g_free (update);
}

static JsonObject *
draw_tab (const TdadSlackScene *scene, const Tab *tab)
{
  const TdadNode *folder = tdad_slack_scene_find (scene, tab->folder_id);
  g_autoptr (TdadSlackPage) page
      = folder != NULL && folder->kind == TDAD_NODE_FOLDER
            ? tdad_slack_home_new (scene, folder, tab->page)
            : tdad_slack_home_new (scene, scene->status->project->graph->root, 0);

  tdad_slack_page_set_notice (page, tab->notice);
  return tdad_slack_page_to_home (page, TDAD_SLACK_PROJECT_TAB);
}

static void
update_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
  TdadSlackPublisher *self = source;
  Update *update = data;
  g_autoptr (TdadSlackScene) scene
      = tdad_slack_scene_new (update->status, self->setup, update->open_run_id);

  for (guint i = 0; i < update->tabs->len; i++) {
    Tab *tab = &g_array_index (update->tabs, Tab, i);

    tab->view = draw_tab (scene, tab);
  }
  tdad_slack_run_read_summary (update->run, update->status->project->root);
  update->posts = tdad_slack_progress_update (self->progress, scene, update->run);
  g_task_return_boolean (task, TRUE);
}

static void start_update (TdadSlackPublisher *self);

static void
on_rested (gpointer data)
{
  TdadSlackPublisher *self = data;

  self->rest_id = 0;
  start_update (self);
}

static void
on_updated (GObject *source, GAsyncResult *result, gpointer data)
{
  TdadSlackPublisher *self = TDAD_SLACK_PUBLISHER (source);
  const Update *update = g_task_get_task_data (G_TASK (result));

  self->is_refreshing = FALSE;
  if (self->is_closed)
    return;
  for (guint i = 0; i < update->tabs->len; i++) {
    const Tab *tab = &g_array_index (update->tabs, Tab, i);
    User *user = g_hash_table_lookup (self->users, tab->user);

    if (self->is_connected && !self->is_stopping)
      tdad_slack_tab_show (user->tab, tab->view);
    for (guint j = 0; j < update->posts->len; j++)
      tdad_slack_chat_send (user->chat, update->posts->pdata[j]);
  }
  if (update->run != NULL && update->run->is_over) {
    tdad_slack_run_free (g_queue_pop_head (&self->runs));
    self->needs_refresh |= !g_queue_is_empty (&self->runs);
  }
  self->rest_id
      = g_timeout_add_once (tdad_slack_scale_wait (REST_MS * update->tabs->len), on_rested, self);
  start_update (self);
}

static void
list_tab (gpointer id, gpointer value, gpointer tabs)
{
  const User *user = value;
  gboolean is_recent = tdad_slack_now () - user->notice_at < NOTICE_MS;
  Tab tab = { id, g_strdup (user->folder_id), user->page,
              is_recent ? g_strdup (user->notice) : NULL, NULL };

  g_array_append_val ((GArray *)tabs, tab);
}

static void
start_update (TdadSlackPublisher *self)
{
  if (!self->needs_refresh || self->is_refreshing || self->status == NULL
      || (self->rest_id != 0 && !self->is_in_a_hurry && !self->is_stopping) || self->has_failed
      || self->is_closed)
    return;

  g_autoptr (GTask) task = g_task_new (self, NULL, on_updated, NULL);
  const TdadSlackRun *open = tdad_slack_publisher_get_run (self);
  Update *update = g_new0 (Update, 1);

  update->status = tdad_status_ref (self->status);
  update->run = tdad_slack_run_copy (g_queue_peek_head (&self->runs));
  update->open_run_id = open != NULL ? g_strdup (open->id) : NULL;
  update->tabs = g_array_new (FALSE, FALSE, sizeof (Tab));
  g_array_set_clear_func (update->tabs, clear_tab);
  g_hash_table_foreach (self->users, list_tab, update->tabs);

  g_clear_handle_id (&self->rest_id, g_source_remove);
  self->is_refreshing = TRUE;
  self->needs_refresh = self->is_in_a_hurry = FALSE;
  g_task_set_task_data (task, update, free_update);
  g_task_run_in_thread (task, update_in_thread);
}

static void
request_update (TdadSlackPublisher *self, gboolean is_in_a_hurry)
{
  self->needs_refresh = TRUE;
  self->is_in_a_hurry |= is_in_a_hurry;
  start_update (self);
}

void
tdad_slack_publisher_refresh (TdadSlackPublisher *self)
{
  request_update (self, TRUE);
}

void
tdad_slack_publisher_set_connected (TdadSlackPublisher *self, gboolean is_connected)
{
  self->is_connected = is_connected;
}

void
tdad_slack_publisher_fail (TdadSlackPublisher *self)
{
  self->has_failed = TRUE;
}

gboolean
tdad_slack_publisher_has_user (TdadSlackPublisher *self, const char *user)
{
  return g_hash_table_contains (self->users, user);
}

void
tdad_slack_publisher_clear_old_tab (TdadSlackPublisher *self, const char *user)
{
  TdadSlackTab *tab = tdad_slack_tab_new (self->api, user);

  g_hash_table_insert (self->old_tabs, g_strdup (user), tab);
  tdad_slack_tab_clear (tab);
}

void
tdad_slack_publisher_post (TdadSlackPublisher *self, const char *user, TdadSlackPost *post)
{
  const User *found = g_hash_table_lookup (self->users, user);

  tdad_slack_chat_send (found->chat, post);
}

void
tdad_slack_publisher_browse (TdadSlackPublisher *self, const char *user, const char *folder_id,
                             guint page)
{
  User *found = g_hash_table_lookup (self->users, user);

  g_free (found->folder_id);
  found->folder_id = g_strdup (folder_id);
  found->page = page;
}

void
tdad_slack_publisher_show_tab (TdadSlackPublisher *self, const char *user, const char *notice)
{
  User *found = g_hash_table_lookup (self->users, user);

  g_free (found->notice);
  found->notice = g_strdup (notice);
  found->notice_at = tdad_slack_now ();
  tdad_slack_tab_forget (found->tab);
  request_update (self, TRUE);
}

TdadSlackRun *
tdad_slack_publisher_get_run (TdadSlackPublisher *self)
{
  TdadSlackRun *last = g_queue_peek_tail (&self->runs);

  return last != NULL && !last->is_over ? last : NULL;
}

void
tdad_slack_publisher_open_run (TdadSlackPublisher *self, const char *title, gboolean is_own)
{
  g_queue_push_tail (&self->runs, tdad_slack_run_new (title, is_own));
  request_update (self, TRUE);
}

/* The status is dropped, so that the run's end is posted with a status that is read after it. */
void
tdad_slack_publisher_close_run (TdadSlackPublisher *self, gboolean is_own)
{
  TdadSlackRun *run = tdad_slack_publisher_get_run (self);

  if (run == NULL || run->is_own != is_own)
    return;
  run->is_over = TRUE;
  g_clear_pointer (&self->status, tdad_status_unref);
  tdad_live_status_refresh (self->live_status);
}

static void
on_status_loaded (TdadSlackPublisher *self, TdadStatus *status)
{
  TdadSlackRun *run = tdad_slack_publisher_get_run (self);

  g_clear_pointer (&self->status, tdad_status_unref);
  self->status = tdad_status_ref (status);
  if (run == NULL && status->autopilot_is_running)
    tdad_slack_publisher_open_run (self, NULL, FALSE);
  else if (run != NULL && !run->is_own && !status->autopilot_is_running)
    run->is_over = TRUE;
  request_update (self, FALSE);
}

void
tdad_slack_publisher_begin_stop (TdadSlackPublisher *self)
{
  self->is_stopping = TRUE;
}

static gboolean
has_unsent (gpointer id, gpointer value, gpointer data)
{
  const User *user = value;

  return !tdad_slack_chat_is_idle (user->chat) || !tdad_slack_tab_is_idle (user->tab);
}

static void
clear_users_tab (gpointer id, gpointer user, gpointer data)
{
  tdad_slack_tab_clear (((User *)user)->tab);
}

gboolean
tdad_slack_publisher_flush (TdadSlackPublisher *self)
{
  const TdadSlackRun *oldest = g_queue_peek_head (&self->runs);

  g_hash_table_foreach (self->users, clear_users_tab, NULL);
  return !self->is_refreshing && (oldest == NULL || !oldest->is_over)
         && g_hash_table_find (self->users, has_unsent, NULL) == NULL;
}

gboolean
tdad_slack_publisher_close (TdadSlackPublisher *self)
{
  self->is_closed = TRUE;
  g_clear_handle_id (&self->rest_id, g_source_remove);
  g_hash_table_remove_all (self->users);
  g_hash_table_remove_all (self->old_tabs);
  return !self->is_refreshing;
}

TdadSlackPublisher *
tdad_slack_publisher_new (TdadSlackApi *api, TdadSlackSetup *setup, TdadLiveStatus *live_status)
{
  TdadSlackPublisher *self = g_object_new (TDAD_TYPE_SLACK_PUBLISHER, NULL);

  self->api = g_object_ref (api);
  self->setup = tdad_slack_setup_ref (setup);
  self->live_status = g_object_ref (live_status);
  self->progress = tdad_slack_progress_new (setup->sends_screenshots);
  for (GStrv id = setup->users; *id != NULL; id++) {
    User user = { .chat = tdad_slack_chat_new (api, *id), .tab = tdad_slack_tab_new (api, *id) };

    g_hash_table_insert (self->users, *id, g_memdup2 (&user, sizeof user));
  }
  g_signal_connect_object (live_status, "loaded", G_CALLBACK (on_status_loaded), self,
                           G_CONNECT_SWAPPED);
  tdad_live_status_refresh (live_status);
  return self;
}

static void
free_user (gpointer data)
{
  User *user = data;

  tdad_slack_chat_free (user->chat);
  tdad_slack_tab_free (user->tab);
  g_free (user->folder_id);
  g_free (user->notice);
  g_free (user);
}

static void
tdad_slack_publisher_finalize (GObject *object)
{
  TdadSlackPublisher *self = TDAD_SLACK_PUBLISHER (object);

  g_queue_clear_full (&self->runs, (GDestroyNotify)tdad_slack_run_free);
  g_clear_pointer (&self->status, tdad_status_unref);
  tdad_slack_progress_free (self->progress);
  g_hash_table_unref (self->users);
  g_hash_table_unref (self->old_tabs);
  g_object_unref (self->api);
  g_object_unref (self->live_status);
  tdad_slack_setup_unref (self->setup);
  G_OBJECT_CLASS (tdad_slack_publisher_parent_class)->finalize (object);
}

static void
tdad_slack_publisher_class_init (TdadSlackPublisherClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_slack_publisher_finalize;
}

static void
tdad_slack_publisher_init (TdadSlackPublisher *self)
{
  self->users = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_user);
  self->old_tabs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                          (GDestroyNotify)tdad_slack_tab_free);
}
