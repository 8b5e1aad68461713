#include "slack/tdad-slack-errand.h"

#include "base/tdad-text.h"
#include "slack/tdad-slack-private.h"
#include "slack/views/tdad-slack-text.h"
#include <glib/gi18n.h>

/* A form's errors can go only in its acknowledgement, for which Slack waits three seconds. */
#define ACK_DEADLINE_MS 1500
/* An update goes by another road than the acknowledgement, and must not overtake it. */
#define HEAD_START_MS 500
#define LONGEST_FIELD_ERROR 500

/* Counted: its command and each call or timer for its dialog hold it. */
typedef struct {
  TdadSlack *slack;
  TdadSlackRequest *request;
  TdadSlackRun *run;
  TdadSlackAck *ack; /* only a form's waits */
  guint deadline_id;
  gboolean is_held; /* until its dialog says to wait */
  char *view_id;    /* the dialog that awaits the outcome, or NULL */
  TdadSlackOutcome *outcome;
  char *notice; /* masked; may be NULL */
} Errand;

static void
errand_clear (gpointer data)
{
  Errand *self = data;

  g_clear_handle_id (&self->deadline_id, g_source_remove);
  if (self->ack != NULL)
    tdad_slack_ack_send (self->ack, NULL);
  g_clear_pointer (&self->outcome, tdad_slack_outcome_free);
  g_clear_pointer (&self->run, tdad_slack_run_free);
  tdad_slack_request_free (self->request);
  g_object_unref (self->slack);
  g_free (self->view_id);
  g_free (self->notice);
}

static void
errand_unref (Errand *self)
{
  g_rc_box_release_full (self, errand_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Errand, errand_unref)

static TdadSlackUser *
get_user (const Errand *self)
{
  return g_hash_table_lookup (self->slack->users, self->request->user);
}

static void
post (const Errand *self, const TdadSlackPage *page)
{
  g_autoptr (TdadSlackPost) reply
      = tdad_slack_post_new (NULL, self->request->thread, tdad_slack_page_to_message (page));

  tdad_slack_chat_send (get_user (self)->chat, reply);
}

/* A refused form that is no longer on the screen must not take the person's words with it. */
static void
quote_values (const Errand *self, TdadSlackPage *page)
{
  g_autoptr (GList) names = json_object_get_members (self->request->values);

  if (self->request->origin != TDAD_SLACK_FROM_FORM || self->outcome->error == NULL)
    return;
  tdad_slack_page_add_note (page, _("What you typed:"));
  for (GList *name = names; name != NULL; name = name->next)
    tdad_slack_page_add_code (page, tdad_json_get_string (self->request->values, name->data), 2);
}

static void
post_notice (const Errand *self, const char *notice)
{
  g_autoptr (TdadSlackPage) page = tdad_slack_page_new (self->outcome->scene->mask, "TDAD");

  tdad_slack_page_set_notice (page, notice);
  quote_values (self, page);
  post (self, page);
}

static void
note_no_dialog (Errand *self, const GError *error)
{
  if (self->notice == NULL)
    self->notice = g_strdup_printf (_("The dialog did not open; try again. %s"), error->message);
}

static void
on_dialog_updated (GObject *api, GAsyncResult *result, gpointer data)
{
  g_autoptr (Errand) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) answer = tdad_slack_api_finish (result, &error);

  if (answer != NULL || tdad_slack_is_cancelled (result))
    return;
  /* Whoever has closed it, or moved on, needs no word of that. */
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    note_no_dialog (self, error);
  if (self->notice != NULL)
    post_notice (self, self->notice);
}

static void
update_dialog (Errand *self)
{
  g_autoptr (JsonObject) arguments
      = tdad_slack_object_new ("view_id", self->view_id, "hash", self->request->view_hash, NULL);

  quote_values (self, self->outcome->page);
  json_object_set_object_member (arguments, "view",
                                 tdad_slack_page_to_dialog (self->outcome->page));
  tdad_slack_api_call (self->slack->api, "views.update", arguments, TDAD_SLACK_KEEP_TRYING,
                       self->slack->cancel, on_dialog_updated, g_rc_box_acquire (self));
}

static JsonObject *
new_update_response (const TdadSlackPage *page)
{
  JsonObject *response = tdad_slack_object_new ("response_action", "update", NULL);

  json_object_set_object_member (response, "view", tdad_slack_page_to_dialog (page));
  return response;
}

/* An error stays beside its input, and the form as it is. NULL if there is no input for it. */
static JsonObject *
new_error_response (const Errand *self)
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
answer_form (Errand *self)
{
  JsonObject *response = new_error_response (self);

  g_clear_handle_id (&self->deadline_id, g_source_remove);
  if (!tdad_slack_ack_send (g_steal_pointer (&self->ack),
                            response != NULL ? response
                                             : new_update_response (self->outcome->page)))
    update_dialog (self);
}

static void
deliver (Errand *self)
{
  TdadSlackOrigin origin = self->request->origin;

  if (self->outcome == NULL || self->is_held || g_cancellable_is_cancelled (self->slack->cancel))
    return;
  if (self->ack != NULL)
    answer_form (self);
  else if (self->view_id != NULL)
    update_dialog (self);
  else if (origin == TDAD_SLACK_FROM_TYPING)
    post (self, self->outcome->page);
  else if (origin == TDAD_SLACK_FROM_HOME)
    tdad_slack_show_tab (self->slack, get_user (self), self->notice);
  else if (self->notice != NULL)
    post_notice (self, self->notice);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancel)
{
  const TdadSlack *slack = source;
  const Errand *self = data;

  g_task_return_pointer (
      task, tdad_slack_command_run (self->request, slack->root, slack->setup, self->run), NULL);
}

static void run_first (TdadSlack *slack);

static void
on_ran (GObject *source, GAsyncResult *result, gpointer data)
{
  TdadSlack *slack = TDAD_SLACK (source);
  g_autoptr (Errand) self = g_queue_pop_head (&slack->errands);
  TdadSlackOutcome *outcome = self->outcome = g_task_propagate_pointer (G_TASK (result), NULL);

  if (slack->host != NULL)
    tdad_slack_do_deed (slack, outcome);

  /* An answer may have been taken, and what should follow it refused. */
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
  run_first (slack);
}

static void
run_first (TdadSlack *slack)
{
  if (slack->host == NULL)
    g_queue_clear_full (&slack->errands, (GDestroyNotify)errand_unref);
  if (g_queue_is_empty (&slack->errands))
    return;

  Errand *self = g_queue_peek_head (&slack->errands);
  g_autoptr (GTask) task = g_task_new (slack, NULL, on_ran, NULL);
  self->run = tdad_slack_run_copy (tdad_slack_get_run (slack));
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
  g_autoptr (Errand) self = data;

  self->is_held = FALSE;
  deliver (self);
}

static gboolean
on_deadline (gpointer data)
{
  Errand *self = data;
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
  g_autoptr (Errand) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) answer = tdad_slack_api_finish (result, &error);

  self->is_held = FALSE;
  self->view_id = g_strdup (tdad_json_get_string (tdad_json_get_object (answer, "view"), "id"));
  if (error != NULL)
    note_no_dialog (self, error);
  deliver (self);
}

/* At once and empty, because the click's trigger expires within three seconds. */
static void
open_dialog (Errand *self)
{
  g_autoptr (TdadSlackPage) page = new_waiting_page ();
  g_autoptr (JsonObject) arguments
      = tdad_slack_object_new ("trigger_id", self->request->trigger_id, NULL);

  self->is_held = TRUE;
  json_object_set_object_member (arguments, "view", tdad_slack_page_to_dialog (page));
  tdad_slack_api_call (self->slack->api, "views.open", arguments, TDAD_SLACK_TRY_ONCE,
                       self->slack->cancel, on_dialog_opened, g_rc_box_acquire (self));
}

void
tdad_slack_errand_start (TdadSlack *slack, TdadSlackRequest *request, TdadSlackAck *ack)
{
  Errand *self = g_rc_box_new0 (Errand);

  self->slack = g_object_ref (slack);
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
  g_queue_push_tail (&slack->errands, self);
  if (slack->errands.length == 1)
    run_first (slack);
}
