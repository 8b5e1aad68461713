#include "autopilot/tdad-refactor-queue.h"

#include "base/tdad-text.h"
#include "store/history/tdad-history-turns.h"
#include "store/tdad-store-jobs.h"
#include <glib/gi18n.h>

struct TdadRefactorQueue {
  char *home;
  const TdadPlan *plan;
  TdadSteering *steering;
  gboolean has_added;
  GHashTable *waiting; /* keys, as in the next two */
  GHashTable *in_hand;
  GHashTable *left; /* still accepted after a try at landing; the next run tries again */
  GPtrArray *ended; /* TdadSummaryEntry */
};

TdadRefactorQueue *
tdad_refactor_queue_new (const char *home, const TdadPlan *plan, TdadSteering *steering)
{
  TdadRefactorQueue *self = g_new0 (TdadRefactorQueue, 1);

  self->home = g_strdup (home);
  self->plan = plan;
  self->steering = steering;
  self->waiting = tdad_text_set_new ();
  self->in_hand = tdad_text_set_new ();
  self->left = tdad_text_set_new ();
  self->ended = tdad_summary_new_entries ();
  return self;
}

void
tdad_refactor_queue_free (TdadRefactorQueue *self)
{
  g_free (self->home);
  g_hash_table_unref (self->waiting);
  g_hash_table_unref (self->in_hand);
  g_hash_table_unref (self->left);
  g_clear_pointer (&self->ended, g_ptr_array_unref);
  g_free (self);
}

/* The features that were refactored longest ago go first, so that nightly runs with a limit reach
 * each feature in turn. */
void
tdad_refactor_queue_add_green (TdadRefactorQueue *self)
{
  if (self->has_added)
    return;

  g_autoptr (GPtrArray) order = g_ptr_array_copy (tdad_plan_get_order (self->plan), NULL, NULL);
  guint limit = tdad_steering_get_settings (self->steering)->stop_after;
  self->has_added = TRUE;
  tdad_history_sort_longest_ago (self->home, tdad_step_get_id (TDAD_STEP_REFACTOR), order);
  for (guint i = 0; i < order->len && (limit == 0 || g_hash_table_size (self->waiting) < limit);
       i++) {
    const TdadNode *feature = order->pdata[i];

    if (tdad_plan_get_ending (self->plan, feature) != TDAD_ENDING_GREEN)
      continue;
    g_hash_table_add (self->waiting, g_strdup (feature->key));
    tdad_store_write_activity (self->home, feature->key, TDAD_ACTIVITY_QUEUED, NULL, NULL);
  }
}

gboolean
tdad_refactor_queue_has_waiting (const TdadRefactorQueue *self)
{
  return g_hash_table_size (self->waiting) > 0;
}

/* In the plan's order, which the user may change. */
char *
tdad_refactor_queue_take_next (TdadRefactorQueue *self)
{
  GPtrArray *order = tdad_plan_get_order (self->plan);

  for (guint i = 0; i < order->len; i++) {
    const char *key = ((TdadNode *)order->pdata[i])->key;

    if (g_hash_table_contains (self->in_hand, key) || !g_hash_table_remove (self->waiting, key))
      continue;
    if (!tdad_steering_is_skipped (self->steering, key)) {
      g_hash_table_add (self->in_hand, g_strdup (key));
      return g_strdup (key);
    }
    tdad_summary_add (self->ended, key, TDAD_ENDING_UNFINISHED, _("skipped"), FALSE);
    tdad_store_write_activity (self->home, key, TDAD_ACTIVITY_NONE, NULL, NULL);
  }
  return NULL;
}

/* A feature can have only one activity, so its refactor waits until its own job has ended. */
static gboolean
can_land (const TdadRefactorQueue *self, const char *key, const TdadRecord *record)
{
  const TdadNode *feature = tdad_plan_find_feature (self->plan, key);

  if (feature == NULL)
    return FALSE;

  TdadStanding standing = tdad_plan_get_standing (self->plan, feature);
  return (standing == TDAD_STANDING_ABSENT || standing == TDAD_STANDING_ENDED)
         && !g_hash_table_contains (self->in_hand, key) && !g_hash_table_contains (self->left, key)
         && (record == NULL || (!record->has_job && record->activity != TDAD_ACTIVITY_NEEDS_YOU));
}

GPtrArray *
tdad_refactor_queue_take_accepted (TdadRefactorQueue *self, GHashTable *records)
{
  g_autoptr (GHashTable) proposals = tdad_store_read_proposals (self->home, NULL);
  g_autoptr (GPtrArray) keys = proposals != NULL ? tdad_text_set_list (proposals) : NULL;
  GPtrArray *accepted = g_ptr_array_new ();

  for (guint i = 0; keys != NULL && i < keys->len; i++) {
    const char *key = keys->pdata[i];
    TdadRefactor *refactor = g_hash_table_lookup (proposals, key);

    if (refactor->state != TDAD_REFACTOR_ACCEPTED
        || !can_land (self, key, g_hash_table_lookup (records, key)))
      continue;
    g_hash_table_steal (proposals, key);
    g_hash_table_add (self->in_hand, g_strdup (key));
    g_ptr_array_add (accepted, refactor);
  }
  return accepted;
}

void
tdad_refactor_queue_end (TdadRefactorQueue *self, const TdadJob *job)
{
  g_autofree char *note = tdad_job_dup_note (job);

  g_hash_table_remove (self->in_hand, job->workspace->key);
  if (job->refactor != NULL && job->refactor->state == TDAD_REFACTOR_ACCEPTED)
    g_hash_table_add (self->left, g_strdup (job->workspace->key));
  /* A refactor that was proposed and has landed in the same run is listed once. */
  for (guint i = self->ended->len; job->state->kind == TDAD_JOB_ACCEPTED && i-- > 0;)
    if (g_str_equal (((TdadSummaryEntry *)self->ended->pdata[i])->key, job->workspace->key))
      g_ptr_array_remove_index (self->ended, i);
  tdad_summary_add (self->ended, job->workspace->key, job->state->session.ending, note, FALSE);
}

void
tdad_refactor_queue_report (TdadRefactorQueue *self, TdadSummary *summary)
{
  g_autoptr (GPtrArray) waiting = tdad_text_set_list (self->waiting);

  for (guint i = 0; i < waiting->len; i++)
    tdad_summary_add (self->ended, waiting->pdata[i], TDAD_ENDING_UNFINISHED, _("not started"),
                      FALSE);
  g_ptr_array_extend_and_steal (summary->refactors, g_steal_pointer (&self->ended));
}
