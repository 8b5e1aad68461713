#include "slack/tdad-slack-private.h"

#include "slack/tdad-slack-pace.h"
#include "slack/views/tdad-slack-overview.h"

/* For each user. It leaves some of the rate limit for their clicks. */
#define REST_MS 1000
/* After this, the next change takes a notice off the tab. */
#define NOTICE_MS 30000

typedef struct {
  const char *user;
  char *folder_id;
  guint page;
  char *notice;
  JsonObject *view;
} Tab;

/* One update, on copies. */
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
  TdadSlack *self = source;
  Update *update = data;
  g_autoptr (TdadSlackScene) scene
      = tdad_slack_scene_new (update->status, self->setup, update->open_run_id);

  for (guint i = 0; i < update->tabs->len; i++) {
    Tab *tab = &g_array_index (update->tabs, Tab, i);

    tab->view = draw_tab (scene, tab);
  }
  update->posts = tdad_slack_progress_update (self->progress, scene, update->run);
  g_task_return_boolean (task, TRUE);
}

static void start_update (TdadSlack *self);

static void
on_rested (gpointer data)
{
  TdadSlack *self = data;

  self->rest_id = 0;
  start_update (self);
}

static void
on_updated (GObject *source, GAsyncResult *result, gpointer data)
{
  TdadSlack *self = TDAD_SLACK (source);
  const Update *update = g_task_get_task_data (G_TASK (result));

  self->is_refreshing = FALSE;
  if (g_cancellable_is_cancelled (self->cancel))
    return;
  for (guint i = 0; i < update->tabs->len; i++) {
    const Tab *tab = &g_array_index (update->tabs, Tab, i);
    TdadSlackUser *user = g_hash_table_lookup (self->users, tab->user);

    /* A tab is shown only while its buttons would work. */
    if (self->state == TDAD_SLACK_CONNECTED && self->host != NULL)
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
  const TdadSlackUser *user = value;
  gboolean is_recent = tdad_slack_now () - user->notice_at < NOTICE_MS;
  Tab tab = { id, g_strdup (user->folder_id), user->page,
              is_recent ? g_strdup (user->notice) : NULL, NULL };

  g_array_append_val ((GArray *)tabs, tab);
}

static void
start_update (TdadSlack *self)
{
  if (!self->needs_refresh || self->is_refreshing || self->status == NULL
      || (self->rest_id != 0 && !self->is_in_a_hurry && self->host != NULL)
      || self->state == TDAD_SLACK_FAILED || g_cancellable_is_cancelled (self->cancel))
    return;

  g_autoptr (GTask) task = g_task_new (self, NULL, on_updated, NULL);
  const TdadSlackRun *open = tdad_slack_get_run (self);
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

void
tdad_slack_refresh (TdadSlack *self, gboolean is_in_a_hurry)
{
  self->needs_refresh = TRUE;
  self->is_in_a_hurry |= is_in_a_hurry;
  start_update (self);
}

void
tdad_slack_show_tab (TdadSlack *self, TdadSlackUser *user, const char *notice)
{
  g_free (user->notice);
  user->notice = g_strdup (notice);
  user->notice_at = tdad_slack_now ();
  tdad_slack_tab_forget (user->tab);
  tdad_slack_refresh (self, TRUE);
}
