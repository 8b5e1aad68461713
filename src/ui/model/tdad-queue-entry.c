#include "ui/model/tdad-queue-entry.h"
#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "graph/tdad-order.h"
#include "ui/model/tdad-live-queue.h"
#include "ui/model/tdad-titles.h"
#include "ui/model/tdad-wording.h"
#include <glib/gi18n.h>

#define LONGEST_LINE 300

/* NULL if the item's key is not exact. That happens after a hand edit of the queue's file, until
 * the run has read it. */
static const TdadNodeStatus *
find_feature (const TdadQueueItem *item, const TdadStatus *status)
{
  const TdadNode *node = tdad_graph_get_feature (status->project->graph, item->key);

  return node ? tdad_status_get (status, node) : NULL;
}

/* The queue hears of a start a moment before the status does. */
static TdadCondition
find_condition (const TdadQueueItem *item, const TdadNodeStatus *feature)
{
  if (feature == NULL)
    return TDAD_CONDITION_QUEUED;
  return feature->condition == TDAD_CONDITION_QUEUED && item->status == TDAD_ITEM_RUNNING
             ? TDAD_CONDITION_WORKING
             : feature->condition;
}

static gboolean
is_in_the_way (TdadActivity activity)
{
  return activity != TDAD_ACTIVITY_NONE && activity != TDAD_ACTIVITY_STAGED;
}

/* Names the prerequisites that a queued feature waits for, since moving it up the queue cannot pass
 * them. */
static char *
describe_wait (const TdadNodeStatus *feature, const TdadStatus *status)
{
  g_autoptr (GPtrArray) needed = tdad_node_list_needed (feature->node);
  g_autoptr (GPtrArray) awaited = g_ptr_array_new ();

  for (guint i = 0; i < needed->len; i++)
    if (is_in_the_way (tdad_status_get (status, needed->pdata[i])->activity))
      g_ptr_array_add (awaited, needed->pdata[i]);

  g_autofree char *list = tdad_titles_dup_list (awaited);
  return awaited->len > 0 ? g_strdup_printf (_("queued, after %s"), list)
                          : g_strdup (tdad_activity_get_label (TDAD_ACTIVITY_QUEUED));
}

static char *
describe_progress (const TdadQueueItem *item, const TdadNodeStatus *feature,
                   const TdadStatus *status)
{
  gboolean is_busy = feature && tdad_activity_is_busy (feature->activity);

  if (item->status == TDAD_ITEM_SKIPPED)
    return g_strdup (is_busy ? _("skipped after this step") : _("skipped"));
  if (feature && feature->activity == TDAD_ACTIVITY_NEEDS_YOU && feature->activity_detail)
    return g_strdup_printf (_("needs you: %s"), feature->activity_detail);
  if (feature
      && (item->status == TDAD_ITEM_PASSED || feature->condition == TDAD_CONDITION_IN_REVIEW))
    return g_strdup (feature->word);
  if (item->is_staged)
    return g_strdup (_("staged; lands after the next full run"));
  if (item->status == TDAD_ITEM_RUNNING)
    return is_busy ? tdad_wording_dup_activity (feature) : g_strdup (_("starting"));
  return item->error || !feature ? g_strdup (item->error ? item->error : "")
                                 : describe_wait (feature, status);
}

static char *
dup_standing (const TdadQueueItem *item, const TdadNodeStatus *feature, const TdadStatus *status)
{
  g_autofree char *progress = describe_progress (item, feature, status);
  g_autofree char *line = tdad_text_to_line (progress, LONGEST_LINE);

  return tdad_wording_dup_capitalized (line);
}

static TdadRemedy
choose_remedy (const TdadQueueItem *item, TdadDecision decision)
{
  switch (item->status) {
  case TDAD_ITEM_PENDING:
  case TDAD_ITEM_RUNNING:
    return item->is_staged ? TDAD_REMEDY_NONE : TDAD_REMEDY_SKIP;
  case TDAD_ITEM_SKIPPED:
    return TDAD_REMEDY_UNSKIP;
  case TDAD_ITEM_FAILED:
    /* The queue offers no answer to a review or a dispute, since those need their evidence in view.
     */
    return decision == TDAD_DECISION_STUCK || decision == TDAD_DECISION_FAULT
                   || decision == TDAD_DECISION_FLAKY
               ? TDAD_REMEDY_RETRY
               : TDAD_REMEDY_NONE;
  default:
    return TDAD_REMEDY_NONE;
  }
}

TdadQueueEntry *
tdad_queue_entry_new (const TdadQueueItem *item, const TdadStatus *status)
{
  const TdadNodeStatus *feature = find_feature (item, status);
  TdadQueueEntry *self = g_new0 (TdadQueueEntry, 1);

  self->title = feature ? tdad_wording_dup_title (feature->node)
                        : tdad_text_to_line (item->title, LONGEST_LINE);
  self->standing = dup_standing (item, feature, status);
  self->condition = find_condition (item, feature);
  self->is_busy = self->condition != TDAD_CONDITION_NEEDS_YOU && !item->is_staged
                  && (item->status == TDAD_ITEM_RUNNING
                      || (feature && tdad_activity_is_busy (feature->activity)));
  self->can_move = item->status == TDAD_ITEM_PENDING;
  self->remedy = choose_remedy (item, feature ? feature->decision : TDAD_DECISION_NONE);
  return self;
}

void
tdad_queue_entry_free (TdadQueueEntry *self)
{
  g_free (self->title);
  g_free (self->standing);
  g_free (self);
}

char *
tdad_queue_dup_tally (const TdadQueue *queue, const TdadStatus *status)
{
  TdadTally tally = { 0 };
  guint n_skipped = 0;

  for (guint i = 0; i < queue->items->len; i++) {
    const TdadQueueItem *item = queue->items->pdata[i];
    TdadCondition condition = find_condition (item, find_feature (item, status));

    if (item->status == TDAD_ITEM_SKIPPED && condition != TDAD_CONDITION_NEEDS_YOU)
      n_skipped++;
    else
      tdad_tally_add (&tally, condition);
  }

  g_autofree char *text = tdad_tally_dup_text (&tally);
  g_autofree char *skipped
      = n_skipped > 0
            ? g_strdup_printf (ngettext ("%u skipped", "%u skipped", n_skipped), n_skipped)
            : NULL;
  return g_strconcat (text, *text && skipped ? " · " : "", skipped, NULL);
}

char *
tdad_queue_dup_full_run (const TdadQueue *queue)
{
  g_autofree char *doing = tdad_reason_word (queue->full_run);
  g_autofree char *line = doing != NULL ? tdad_text_to_line (doing, LONGEST_LINE) : NULL;

  if (doing != NULL)
    return g_strdup_printf (_("Full run: %s"), line);
  return tdad_queue_count_staged (queue) > 0
             ? g_strdup (_("The next full run waits for more staged features"))
             : NULL;
}

guint
tdad_queue_count_other_questions (const TdadQueue *queue, const TdadStatus *status)
{
  guint count
      = tdad_status_get (status, status->project->graph->root)->tally.in_tone[TDAD_TONE_AMBER];

  for (guint i = 0; count > 0 && i < queue->items->len; i++) {
    const TdadNodeStatus *feature = find_feature (queue->items->pdata[i], status);

    count -= feature && feature->tone == TDAD_TONE_AMBER;
  }
  return count;
}
