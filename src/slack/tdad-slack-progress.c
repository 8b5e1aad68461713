#include "slack/tdad-slack-progress.h"

#include "autopilot/tdad-queue.h"
#include "base/tdad-text.h"
#include "slack/tdad-slack-screenshot.h"
#include "slack/views/tdad-slack-feature.h"
#include "slack/views/tdad-slack-parts.h"
#include "status/tdad-node-wording.h"
#include <glib/gi18n.h>

/* The most features whose failures one run posts. Slack takes one message a second, so more would
 * delay and bury the questions. */
#define MAX_FAILURES 10

typedef struct {
  char *id;
  char *post_key; /* NULL for a question that was open before we began */
} Question;

struct TdadSlackProgress {
  gboolean sends_screenshots;
  GHashTable *questions; /* feature key → Question; NULL before the first update */

  /* Of the latest run */
  char *thread;
  char *summary;        /* as last posted */
  TdadQueue *queue;     /* NULL until it has listed its features */
  GHashTable *failing;  /* feature key → the number of fixes when it was last reported */
  GHashTable *pictures; /* digests */

  /* During an update */
  const TdadSlackScene *scene;
  GPtrArray *posts;
};

static void
free_question (gpointer data)
{
  Question *question = data;

  g_free (question->id);
  g_free (question->post_key);
  g_free (question);
}

/* Takes @page. */
static void
reply (TdadSlackProgress *self, const char *key, TdadSlackPage *page)
{
  g_ptr_array_add (self->posts,
                   tdad_slack_post_new (key, self->thread, tdad_slack_page_to_message (page)));
  tdad_slack_page_free (page);
}

static void
reply_with_screenshot (TdadSlackProgress *self, const TdadNode *feature)
{
  g_autoptr (GBytes) picture
      = self->sends_screenshots
            ? tdad_slack_screenshot_read (self->scene->status->project->root, feature->key)
            : NULL;

  if (picture != NULL
      && g_hash_table_add (self->pictures,
                           g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, picture))) {
    TdadSlackPost *post = tdad_slack_post_new (NULL, self->thread, NULL);

    post->picture = g_steal_pointer (&picture);
    g_ptr_array_add (self->posts, post);
  }
}

/* Each feature has one reply, which its later failures replace. */
static void
report_failure (TdadSlackProgress *self, const TdadNode *feature, guint n_fixes)
{
  gpointer reported = NULL;
  gboolean is_known = g_hash_table_lookup_extended (self->failing, feature->key, NULL, &reported);
  g_autofree char *key = g_strjoin (" ", self->thread, feature->key, NULL);

  if (is_known ? GPOINTER_TO_UINT (reported) == n_fixes
               : g_hash_table_size (self->failing) == MAX_FAILURES)
    return;
  g_hash_table_insert (self->failing, g_strdup (feature->key), GUINT_TO_POINTER (n_fixes));
  reply (self, key, tdad_slack_failure_new (self->scene, feature));
  reply_with_screenshot (self, feature);
}

/* Every feature is red before its first fix, so only a failed fix is reported. */
static void
report_failures (TdadSlackProgress *self, const TdadSlackRun *run)
{
  const TdadStatus *status = self->scene->status;
  GPtrArray *nodes = status->project->graph->nodes;

  for (guint i = 0; i < nodes->len; i++) {
    const TdadNode *node = nodes->pdata[i];

    if (node->kind != TDAD_NODE_FEATURE)
      continue;

    g_autoptr (TdadRecord) record
        = tdad_status_get (status, node)->activity == TDAD_ACTIVITY_FIX
              ? tdad_store_read_record (status->project->root, node->key, NULL)
              : NULL;
    if (record != NULL && record->activity == TDAD_ACTIVITY_FIX && record->n_fixes > 1
        && record->state != TDAD_STATE_GREEN)
      report_failure (self, node, record->n_fixes);
  }
  for (guint i = 0; run->failed != NULL && run->failed[i] != NULL; i++) {
    const TdadNode *feature = tdad_graph_get_feature (status->project->graph, run->failed[i]);

    if (feature != NULL)
      report_failure (self, feature, 0);
  }
}

/* Replaces the question's message with a message that has no answer buttons. */
static gboolean
close_question (gpointer key, gpointer value, gpointer data)
{
  TdadSlackProgress *self = data;
  const Question *question = value;

  if (question->post_key != NULL)
    reply (self, question->post_key, tdad_slack_settled_new (self->scene, key));
  return TRUE;
}

static Question *
ask (TdadSlackProgress *self, const TdadNode *feature, const char *id, gboolean is_news)
{
  Question *question = g_new0 (Question, 1);

  question->id = g_strdup (id);
  if (!is_news)
    return question;
  question->post_key = g_uuid_string_random ();
  reply (self, question->post_key, tdad_slack_question_new (self->scene, feature, id));
  if (tdad_status_get (self->scene->status, feature)->state == TDAD_STATE_RED)
    reply_with_screenshot (self, feature);
  return question;
}

static void
follow_questions (TdadSlackProgress *self)
{
  const TdadStatus *status = self->scene->status;
  GPtrArray *nodes = status->project->graph->nodes;
  g_autoptr (GHashTable) earlier = self->questions;

  self->questions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_question);
  for (guint i = 0; i < nodes->len; i++) {
    const TdadNode *node = nodes->pdata[i];

    if (node->kind != TDAD_NODE_FEATURE
        || tdad_status_get (status, node)->activity != TDAD_ACTIVITY_NEEDS_YOU)
      continue;

    g_autofree char *id = tdad_slack_question_dup_id (status, node);
    Question *question = earlier != NULL ? g_hash_table_lookup (earlier, node->key) : NULL;
    gpointer key = NULL;
    if (question != NULL && g_strcmp0 (question->id, id) == 0) {
      g_hash_table_steal_extended (earlier, node->key, &key, NULL);
      g_hash_table_insert (self->questions, key, question);
    } else if (id != NULL) {
      g_hash_table_insert (self->questions, g_strdup (node->key),
                           ask (self, node, id, earlier != NULL));
    }
  }
  if (earlier != NULL)
    g_hash_table_foreach_remove (earlier, close_question, self);
}

/* Until a run has listed its features, the queue file still describes the previous run. */
static char *
dup_counts (TdadSlackProgress *self)
{
  const TdadStatus *status = self->scene->status;
  g_autoptr (TdadQueue) queue = tdad_queue_read (status->project->root, NULL);
  guint n_green = 0;

  if (queue != NULL
      && (self->queue != NULL
          || (status->autopilot_is_running && queue->state <= TDAD_QUEUE_PAUSED))) {
    g_clear_pointer (&self->queue, tdad_queue_free);
    self->queue = g_steal_pointer (&queue);
  }
  if (self->queue == NULL)
    return tdad_wording_dup_counts (tdad_status_get (status, status->project->graph->root));

  guint all = self->queue->items->len;
  for (guint i = 0; i < all; i++)
    n_green += ((TdadQueueItem *)self->queue->items->pdata[i])->status == TDAD_ITEM_PASSED;
  return g_strdup_printf (ngettext ("%u of %u feature green", "%u of %u features green", all),
                          n_green, all);
}

static char *
dup_headline (TdadSlackProgress *self, const TdadSlackRun *run)
{
  g_autofree char *counts = dup_counts (self);

  if (run->is_over)
    return run->headline != NULL ? g_strdup (run->headline)
                                 : g_strdup_printf (_("Ended: %s"), counts);
  if (self->queue == NULL)
    return g_strdup (_("Running…"));
  return g_strdup_printf (
      self->queue->state == TDAD_QUEUE_PAUSED ? _("Paused: %s") : _("Running: %s"), counts);
}

static void
show_summary (TdadSlackProgress *self, const TdadSlackRun *run, const char *headline)
{
  g_autofree char *project = tdad_wording_dup_project_name (self->scene->status->project);
  g_autofree char *title
      = g_strdup_printf ("%s · %s", project, run->title != NULL ? run->title : _("Auto-Pilot"));
  g_autoptr (TdadSlackPage) page = tdad_slack_page_new (self->scene->mask, title);

  tdad_slack_page_add_row (page, title, headline);
  if (run->is_over) {
    tdad_slack_page_add_text (page, run->details);
  } else {
    tdad_slack_add_stop (self->scene, page);
    tdad_slack_add_activities (self->scene, page);
  }

  g_autoptr (JsonObject) message = tdad_slack_page_to_message (page);
  g_autofree char *earlier = self->summary;
  self->summary = tdad_json_format (message);
  if (g_strcmp0 (earlier, self->summary) != 0)
    g_ptr_array_add (self->posts,
                     tdad_slack_post_new (self->thread, NULL, g_steal_pointer (&message)));
}

static void
begin_thread (TdadSlackProgress *self, const char *thread)
{
  g_free (self->thread);
  self->thread = g_strdup (thread);
  g_clear_pointer (&self->summary, g_free);
  g_clear_pointer (&self->queue, tdad_queue_free);
  g_hash_table_remove_all (self->failing);
  g_hash_table_remove_all (self->pictures);
}

GPtrArray *
tdad_slack_progress_update (TdadSlackProgress *self, const TdadSlackScene *scene,
                            const TdadSlackRun *run)
{
  g_autofree char *headline = NULL;

  self->scene = scene;
  self->posts = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_slack_post_unref);
  if (run != NULL) {
    g_autofree char *thread = g_strconcat ("run ", run->id, NULL);

    if (g_strcmp0 (thread, self->thread) != 0)
      begin_thread (self, thread);
    headline = dup_headline (self, run);
    show_summary (self, run, headline);
    report_failures (self, run);
  }
  follow_questions (self);
  /* Slack sends no notification for a changed message, so the end gets a reply of its own. */
  if (run != NULL && run->is_over) {
    TdadSlackPage *ending = tdad_slack_page_new (scene->mask, headline);

    tdad_slack_page_add_text (ending, headline);
    reply (self, NULL, ending);
  }
  return g_steal_pointer (&self->posts);
}

TdadSlackProgress *
tdad_slack_progress_new (gboolean sends_screenshots)
{
  TdadSlackProgress *self = g_new0 (TdadSlackProgress, 1);

  self->sends_screenshots = sends_screenshots;
  self->failing = tdad_text_set_new ();
  self->pictures = tdad_text_set_new ();
  return self;
}

void
tdad_slack_progress_free (TdadSlackProgress *self)
{
  begin_thread (self, NULL);
  g_clear_pointer (&self->questions, g_hash_table_unref);
  g_hash_table_unref (self->failing);
  g_hash_table_unref (self->pictures);
  g_free (self);
}
