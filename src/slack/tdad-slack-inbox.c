#include "slack/tdad-slack-inbox.h"

#include "base/tdad-text.h"
#include "slack/tdad-slack-pace.h"
#include "slack/tdad-slack-tab.h"
#include "slack/views/tdad-slack-text.h"
#include <glib/gi18n.h>

/* A form's errors can go only in its acknowledgement, for which Slack waits three seconds. */
#define ACK_DEADLINE_MS 1500
/* A dialog's update goes through the Web API, and must not overtake the acknowledgement that was
 * sent on the socket. */
#define HEAD_START_MS 500
#define LONGEST_FIELD_ERROR 500
/* Slack's last retry comes after about six minutes. */
#define REMEMBER_MS (30L * 60 * 1000)

struct _TdadSlackInbox {
  GObject parent_instance;
  TdadSlackApi *api;
  TdadSlackSetup *setup;
  char *root;
  TdadSlackPublisher *publisher;
  const TdadSlackHost *host; /* NULL once it is closed */
  gpointer host_data;
  GCancellable *cancel;
  GHashTable *seen;    /* a request's id → when it came */
  GQueue interactions; /* the first is being worked on */
};

G_DEFINE_FINAL_TYPE (TdadSlackInbox, tdad_slack_inbox, G_TYPE_OBJECT)

/* A request, until its outcome has been shown. It is reference-counted: its command holds a
 * reference, and so does each call or timer for its dialog. */
typedef struct {
  TdadSlackInbox *inbox;
  TdadSlackRequest *request;
  TdadSlackRun *run;
  TdadSlackAck *ack; /* NULL once sent; only a form's is not sent at once */
  guint deadline_id;
  gboolean is_held; /* the outcome waits until the dialog shows “One moment…” */
  char *view_id;    /* the dialog that awaits the outcome, or NULL */
  TdadSlackOutcome *outcome;
  char *notice; /* masked; may be NULL */
} Interaction;

static void
interaction_clear (gpointer data)
{
  Interaction *self = data;

  g_clear_handle_id (&self->deadline_id, g_source_remove);
  if (self->ack != NULL)
    tdad_slack_ack_send (self->ack, NULL);
  g_clear_pointer (&self->outcome, tdad_slack_outcome_free);
  g_clear_pointer (&self->run, tdad_slack_run_free);
  tdad_slack_request_free (self->request);
  g_object_unref (self->inbox);
  g_free (self->view_id);
  g_free (self->notice);
}

static void
interaction_unref (Interaction *self)
{
  g_rc_box_release_full (self, interaction_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Interaction, interaction_unref)

static void
post (const Interaction *self, const TdadSlackPage *page)
{
  g_autoptr (TdadSlackPost) reply
      = tdad_slack_post_new (NULL, self->request->thread, tdad_slack_page_to_message (page));

  tdad_slack_publisher_post (self->inbox->publisher, self->request->user, reply);
}

/* If a form is refused after it has left the screen, this shows the member what they typed. */
static void
quote_values (const Interaction *self, TdadSlackPage *page)
{
  g_autoptr (GList) names = json_object_get_members (self->request->values);

  if (self->request->origin != TDAD_SLACK_FROM_FORM || self->outcome->error == NULL)
    return;
  tdad_slack_page_add_note (page, _("What you typed:"));
  for (GList *name = names; name != NULL; name = name->next)
    tdad_slack_page_add_code (page, tdad_json_get_string (self->request->values, name->data), 2);
}

static void
post_notice (const Interaction *self, const char *notice)
{
  g_autoptr (TdadSlackPage) page = tdad_slack_page_new (self->outcome->scene->mask, "TDAD");

  tdad_slack_page_set_notice (page, notice);
  quote_values (self, page);
  post (self, page);
}

static void
note_no_dialog (Interaction *self, const GError *error)
{
  if (self->notice == NULL)
    self->notice = g_strdup_printf (_("The dialog did not open; try again. %s"), error->message);
}

static void
on_dialog_updated (GObject *api, GAsyncResult *result, gpointer data)
{
  g_autoptr (Interaction) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) response = tdad_slack_api_finish (result, &error);

  if (response != NULL || tdad_slack_is_cancelled (result))
    return;
  /* A member who has closed the dialog or moved on need not be told that the update failed. */
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    note_no_dialog (self, error);
  if (self->notice != NULL)
    post_notice (self, self->notice);
}

static void
update_dialog (Interaction *self)
{
  g_autoptr (JsonObject) arguments
      = tdad_slack_object_new ("view_id", self->view_id, "hash", self->request->view_hash, NULL);

  quote_values (self, self->outcome->page);
  json_object_set_object_member (arguments, "view",
                                 tdad_slack_page_to_dialog (self->outcome->page));
  tdad_slack_api_call (self->inbox->api, "views.update", arguments, TDAD_SLACK_KEEP_TRYING,
                       self->inbox->cancel, on_dialog_updated, g_rc_box_acquire (self));
}

static JsonObject *
new_update_response (const TdadSlackPage *page)
{
  JsonObject *response = tdad_slack_object_new ("response_action", "update", NULL);

  json_object_set_object_member (response, "view", tdad_slack_page_to_dialog (page));
  return response;
}

/* Shows the error beside its input, and leaves the form open. NULL if there is no error or input.
 */
static JsonObject *
new_error_response (const Interaction *self)
{
  JsonObject *block_ids = self->request->block_ids;
  g_autoptr (GList) names = json_object_get_members (block_ids);
  const char *field = self->outcome->field;

  if (self->outcome->error == NULL || names == NULL)
    return NULL;
  if (field == NULL || !json_object_has_member (block_ids, field))
    field = json_object_has_member (block_ids, "title") ? "title" : names->data;

  JsonObject *response = tdad_slack_object_new ("response_action", "errors", NULL);
  g_autofree char *text = tdad_slack_text_fit (NULL, self->notice, LONGEST_FIELD_ERROR);
  json_object_set_string_member (tdad_json_ensure_object (response, "errors"),
                                 tdad_json_get_string (block_ids, field), text);
  return response;
}

static void
respond_to_form (Interaction *self)
{
  JsonObject *response = new_error_response (self);

  g_clear_handle_id (&self->deadline_id, g_source_remove);
  if (!tdad_slack_ack_send (g_steal_pointer (&self->ack),
                            response != NULL ? response
                                             : new_update_response (self->outcome->page)))
    update_dialog (self);
}

static void
deliver (Interaction *self)
{
  TdadSlackOrigin origin = self->request->origin;

  if (self->outcome == NULL || self->is_held || g_cancellable_is_cancelled (self->inbox->cancel))
    return;
  if (self->ack != NULL)
    respond_to_form (self);
  else if (self->view_id != NULL)
    update_dialog (self);
  else if (origin == TDAD_SLACK_FROM_TYPING)
    post (self, self->outcome->page);
  else if (origin == TDAD_SLACK_FROM_HOME)
    tdad_slack_publisher_show_tab (self->inbox->publisher, self->request->user, self->notice);
  else if (self->notice != NULL)
    post_notice (self, self->notice);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
  const TdadSlackInbox *inbox = source;
  const Interaction *self = data;

  g_task_return_pointer (
      task, tdad_slack_command_run (self->request, inbox->root, inbox->setup, self->run), NULL);
}

static void run_first (TdadSlackInbox *inbox);

static void
on_ran (GObject *source, GAsyncResult *result, gpointer data)
{
  TdadSlackInbox *inbox = TDAD_SLACK_INBOX (source);
  g_autoptr (Interaction) self = g_queue_pop_head (&inbox->interactions);
  TdadSlackOutcome *outcome = self->outcome = g_task_propagate_pointer (G_TASK (result), NULL);

  if (inbox->host != NULL)
    tdad_slack_host_follow_up (inbox->host, inbox->host_data, inbox->root, inbox->publisher,
                               outcome);

  /* There can be both a notice and an error: an answer was accepted, but its landing cannot start.
   */
  const char *refusal = outcome->error != NULL ? outcome->error->message : NULL;
  g_autofree char *notice = outcome->notice != NULL
                                ? g_strjoin (" ", outcome->notice, refusal, NULL)
                                : g_strdup (refusal);
  if (notice != NULL) {
    g_free (self->notice);
    self->notice = tdad_slack_text_clean (outcome->scene->mask, notice);
    tdad_slack_page_set_notice (outcome->page, self->notice);
  }
  deliver (self);
  run_first (inbox);
}

static void
run_first (TdadSlackInbox *inbox)
{
  if (inbox->host == NULL)
    g_queue_clear_full (&inbox->interactions, (GDestroyNotify)interaction_unref);
  if (g_queue_is_empty (&inbox->interactions))
    return;

  Interaction *self = g_queue_peek_head (&inbox->interactions);
  g_autoptr (GTask) task = g_task_new (inbox, NULL, on_ran, NULL);
  self->run = tdad_slack_run_copy (tdad_slack_publisher_get_run (inbox->publisher));
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, run_in_thread);
}

static TdadSlackPage *
new_waiting_page (void)
{
  TdadSlackPage *page = tdad_slack_page_new (NULL, "TDAD");

  tdad_slack_page_add_text (page, _("One moment…"));
  return page;
}

static void
on_head_start_over (gpointer data)
{
  g_autoptr (Interaction) self = data;

  self->is_held = FALSE;
  deliver (self);
}

static gboolean
on_deadline (gpointer data)
{
  Interaction *self = data;
  g_autoptr (TdadSlackPage) page = new_waiting_page ();

  self->deadline_id = 0;
  tdad_slack_ack_send (g_steal_pointer (&self->ack), new_update_response (page));
  self->is_held = TRUE;
  g_timeout_add_once (HEAD_START_MS, on_head_start_over, g_rc_box_acquire (self));
  return G_SOURCE_REMOVE;
}

static void
on_dialog_opened (GObject *api, GAsyncResult *result, gpointer data)
{
  g_autoptr (Interaction) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) response = tdad_slack_api_finish (result, &error);

  self->is_held = FALSE;
  self->view_id = g_strdup (tdad_json_get_string (tdad_json_get_object (response, "view"), "id"));
  if (error != NULL)
    note_no_dialog (self, error);
  deliver (self);
}

/* Opens the dialog at once and fills it later, because a click's trigger expires in three seconds.
 */
static void
open_dialog (Interaction *self)
{
  g_autoptr (TdadSlackPage) page = new_waiting_page ();
  g_autoptr (JsonObject) arguments
      = tdad_slack_object_new ("trigger_id", self->request->trigger_id, NULL);

  self->is_held = TRUE;
  json_object_set_object_member (arguments, "view", tdad_slack_page_to_dialog (page));
  tdad_slack_api_call (self->inbox->api, "views.open", arguments, TDAD_SLACK_TRY_ONCE,
                       self->inbox->cancel, on_dialog_opened, g_rc_box_acquire (self));
}

static void
start_interaction (TdadSlackInbox *inbox, TdadSlackRequest *request, TdadSlackAck *ack)
{
  Interaction *self = g_rc_box_new0 (Interaction);

  self->inbox = g_object_ref (inbox);
  self->request = request;
  if (request->origin == TDAD_SLACK_FROM_FORM) {
    self->ack = ack;
    self->deadline_id
        = g_timeout_add_full (G_PRIORITY_HIGH, ACK_DEADLINE_MS, on_deadline, self, NULL);
  } else {
    tdad_slack_ack_send (ack, NULL);
  }
  if (request->origin == TDAD_SLACK_FROM_FORM || request->origin == TDAD_SLACK_FROM_DIALOG) {
    self->view_id = g_strdup (request->view_id);
  } else if (request->origin != TDAD_SLACK_FROM_TYPING
             && tdad_slack_command_opens_dialog (request->action)) {
    open_dialog (self);
  }
  g_queue_push_tail (&inbox->interactions, self);
  if (inbox->interactions.length == 1)
    run_first (inbox);
}

static gboolean
is_old (gpointer id, gpointer came_at, gpointer data)
{
  return tdad_slack_now () - *(gint64 *)came_at > REMEMBER_MS;
}

static gboolean
is_repeated (TdadSlackInbox *self, const TdadSlackRequest *request)
{
  gint64 now = tdad_slack_now ();

  g_hash_table_foreach_remove (self->seen, is_old, NULL);
  return request->id != NULL
         && !g_hash_table_insert (self->seen, g_strdup (request->id), g_memdup2 (&now, sizeof now));
}

/* Returns whether @request asks for nothing but another view of the tab. */
static gboolean
move_tab (TdadSlackInbox *self, const TdadSlackRequest *request)
{
  const char *moves[] = { TDAD_SLACK_BROWSE, TDAD_SLACK_PREVIOUS, TDAD_SLACK_NEXT, NULL };

  if (g_strv_contains (moves, request->action))
    tdad_slack_publisher_browse (self->publisher, request->user, request->subject,
                                 g_ascii_strtoull (request->argument, NULL, 10));
  else if (!g_str_equal (request->action, TDAD_SLACK_OPEN_HOME))
    return FALSE;
  tdad_slack_publisher_show_tab (self->publisher, request->user, NULL);
  return TRUE;
}

void
tdad_slack_inbox_take (TdadSlackInbox *self, TdadSlackRequest *request, TdadSlackAck *ack)
{
  gboolean is_allowed = tdad_slack_publisher_has_user (self->publisher, request->user);

  /* Slack keeps a tab as it was last published, so a member who was once allowed may still see
   * the project. */
  if (!is_allowed && g_strcmp0 (request->view_kind, TDAD_SLACK_PROJECT_TAB) == 0)
    tdad_slack_publisher_clear_old_tab (self->publisher, request->user);
  if (is_allowed && !is_repeated (self, request) && !move_tab (self, request)) {
    start_interaction (self, request, ack);
    return;
  }
  tdad_slack_ack_send (ack, NULL);
  tdad_slack_request_free (request);
}

void
tdad_slack_inbox_close (TdadSlackInbox *self)
{
  self->host = NULL;
}

gboolean
tdad_slack_inbox_is_idle (TdadSlackInbox *self)
{
  return g_queue_is_empty (&self->interactions);
}

TdadSlackInbox *
tdad_slack_inbox_new (TdadSlackApi *api, TdadSlackSetup *setup, const char *root,
                      TdadSlackPublisher *publisher, const TdadSlackHost *host, gpointer host_data,
                      GCancellable *cancel)
{
  TdadSlackInbox *self = g_object_new (TDAD_TYPE_SLACK_INBOX, NULL);

  self->api = g_object_ref (api);
  self->setup = tdad_slack_setup_ref (setup);
  self->root = g_strdup (root);
  self->publisher = g_object_ref (publisher);
  self->host = host;
  self->host_data = host_data;
  self->cancel = g_object_ref (cancel);
  return self;
}

static void
tdad_slack_inbox_finalize (GObject *object)
{
  TdadSlackInbox *self = TDAD_SLACK_INBOX (object);

  g_hash_table_unref (self->seen);
  g_object_unref (self->cancel);
  g_object_unref (self->publisher);
  g_object_unref (self->api);
  tdad_slack_setup_unref (self->setup);
  g_free (self->root);
  G_OBJECT_CLASS (tdad_slack_inbox_parent_class)->finalize (object);
}

static void
tdad_slack_inbox_class_init (TdadSlackInboxClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_slack_inbox_finalize;
}

static void
tdad_slack_inbox_init (TdadSlackInbox *self)
{
  self->seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}
