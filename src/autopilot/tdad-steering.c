#include "autopilot/tdad-steering.h"

#include "base/tdad-file.h"
#include "base/tdad-lock.h"
#include "base/tdad-text.h"
#include "store/tdad-store-jobs.h"
#include <glib/gi18n.h>

struct TdadSteering {
  char *root;
  TdadPlan *plan;
  TdadQueue *settings;
  gboolean skip_step[TDAD_N_STEPS];
  GHashTable *own_steps; /* key → gboolean[TDAD_N_STEPS], from the file */
  GHashTable *skipped;   /* keys */
  char *seen;            /* the file's text when last read or written; NULL if it was absent */
  char *shown;           /* the same in our layout; NULL while it cannot be read */
};

TdadSteering *
tdad_steering_new (const char *root, TdadPlan *plan, TdadQueue *settings,
                   const gboolean skip_step[TDAD_N_STEPS])
{
  TdadSteering *self = g_new0 (TdadSteering, 1);

  self->root = g_strdup (root);
  self->plan = plan;
  self->settings = settings;
  for (guint step = 0; step < TDAD_N_STEPS; step++)
    self->skip_step[step] = skip_step[step];
  self->own_steps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->skipped = tdad_text_set_new ();
  /* What an earlier run left there is no edit. */
  self->seen = tdad_file_read_text (root, TDAD_QUEUE_FILE, NULL);
  self->shown = g_strdup ("");
  return self;
}

void
tdad_steering_free (TdadSteering *self)
{
  g_free (self->root);
  tdad_queue_free (self->settings);
  g_hash_table_unref (self->own_steps);
  g_hash_table_unref (self->skipped);
  g_free (self->seen);
  g_free (self->shown);
  g_free (self);
}

TdadQueue *
tdad_steering_get_settings (TdadSteering *self)
{
  return self->settings;
}

const gboolean *
tdad_steering_get_skipped_steps (TdadSteering *self, const char *key)
{
  const gboolean *own = g_hash_table_lookup (self->own_steps, key);

  return own != NULL ? own : self->skip_step;
}

gboolean
tdad_steering_is_skipped (const TdadSteering *self, const char *key)
{
  return g_hash_table_contains (self->skipped, key);
}

/* One that is running sees it in the file, and ends by itself. A green one may still be
 * refactored. */
static void
set_skipped (TdadSteering *self, const TdadNode *feature, gboolean is_skipped)
{
  TdadStanding standing = tdad_plan_get_standing (self->plan, feature);

  if (is_skipped
      && (standing != TDAD_STANDING_ENDED
          || tdad_plan_get_ending (self->plan, feature) == TDAD_ENDING_GREEN)) {
    g_hash_table_add (self->skipped, g_strdup (feature->key));
    if (standing == TDAD_STANDING_OPEN) {
      tdad_plan_end (self->plan, feature, TDAD_ENDING_UNFINISHED, _("skipped"));
      tdad_store_write_activity (self->root, feature->key, TDAD_ACTIVITY_NONE, NULL, NULL);
    }
  } else if (!is_skipped && g_hash_table_remove (self->skipped, feature->key)
             && standing == TDAD_STANDING_ENDED
             && tdad_plan_get_ending (self->plan, feature) == TDAD_ENDING_UNFINISHED) {
    tdad_plan_reopen (self->plan, feature);
    tdad_store_write_activity (self->root, feature->key, TDAD_ACTIVITY_QUEUED, NULL, NULL);
  }
}

/* Only where the question is whether to try again: a status in a file approves nothing. */
static void
retry (TdadSteering *self, const TdadNode *feature)
{
  if (!tdad_store_write_reply (self->root, feature->key, TDAD_DECISION_STUCK, TDAD_REPLY_APPROVE,
                               NULL, NULL))
    tdad_store_write_reply (self->root, feature->key, TDAD_DECISION_FAULT, TDAD_REPLY_APPROVE, NULL,
                            NULL);
}

static void
apply_item (TdadSteering *self, const TdadNode *feature, const TdadQueueItem *item,
            gboolean is_current)
{
  if (tdad_plan_get_standing (self->plan, feature) == TDAD_STANDING_ABSENT) {
    g_autoptr (GPtrArray) added = g_ptr_array_new ();
    g_ptr_array_add (added, (gpointer)feature);
    tdad_plan_add (self->plan, added);
    tdad_store_write_activity (self->root, feature->key, TDAD_ACTIVITY_QUEUED, NULL, NULL);
  }
  g_hash_table_insert (self->own_steps, g_strdup (feature->key),
                       g_memdup2 (item->skip_step, sizeof item->skip_step));
  set_skipped (self, feature, item->status == TDAD_ITEM_SKIPPED);
  /* In an older text, pending is only what it was then. */
  if (is_current && item->status == TDAD_ITEM_PENDING
      && tdad_plan_get_standing (self->plan, feature) == TDAD_STANDING_ENDED)
    retry (self, feature);
}

static void
apply (TdadSteering *self, const TdadQueue *edited, GPtrArray *notices)
{
  g_autoptr (TdadProject) now = tdad_project_load (self->root);
  g_autoptr (GPtrArray) listed = g_ptr_array_new ();
  g_autoptr (GHashTable) is_listed = g_hash_table_new (NULL, NULL);
  TdadQueue *settings = self->settings;

  /* The edit may name features that were added since the run began. */
  if (!tdad_problems_have_error (now->problems))
    tdad_plan_move_to (self->plan, now);
  for (guint i = 0; i < edited->items->len; i++) {
    const TdadQueueItem *item = edited->items->pdata[i];
    g_autoptr (GError) error = NULL;
    const TdadNode *feature
        = tdad_project_find_feature (tdad_plan_get_project (self->plan), item->key, &error);

    if (feature == NULL) {
      g_ptr_array_add (notices, g_strdup_printf ("%s: %s", TDAD_QUEUE_FILE, error->message));
    } else if (g_hash_table_add (is_listed, (gpointer)feature)) {
      apply_item (self, feature, item, edited->revision == settings->revision);
      g_ptr_array_add (listed, (gpointer)feature);
    }
  }
  tdad_plan_reorder (self->plan, listed);

  GPtrArray *order = tdad_plan_get_order (self->plan);
  for (guint i = listed->len; i < order->len; i++)
    set_skipped (self, order->pdata[i], TRUE);
  settings->state = edited->state == TDAD_QUEUE_COMPLETED ? TDAD_QUEUE_STOPPED : edited->state;
  settings->max_fixes = edited->max_fixes;
  settings->jobs = edited->jobs;
  settings->sequential_tests = edited->sequential_tests;
  settings->stop_after = edited->stop_after;
}

void
tdad_steering_take_edits (TdadSteering *self, GPtrArray *notices)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = tdad_file_read_text (self->root, TDAD_QUEUE_FILE, NULL);

  if (g_strcmp0 (text, self->seen) == 0)
    return;

  g_autoptr (TdadQueue) edited = text != NULL ? tdad_queue_parse (text, &error) : NULL;
  g_free (self->seen);
  self->seen = g_steal_pointer (&text);
  g_clear_pointer (&self->shown, g_free);
  if (error != NULL) {
    g_ptr_array_add (
        notices,
        g_strdup_printf (
            _("%s. This edit is ignored, and the file is left as it is until it is mended."),
            error->message));
    return;
  }
  self->shown = edited != NULL ? tdad_queue_format (edited) : g_strdup ("");
  if (edited != NULL)
    apply (self, edited, notices);
}

static TdadItemStatus
get_status (TdadSteering *self, const TdadNode *feature, const TdadRecord *record)
{
  TdadEnding ending = tdad_plan_get_ending (self->plan, feature);
  TdadActivity activity = record != NULL ? record->activity : TDAD_ACTIVITY_NONE;
  gboolean is_refactored = ending == TDAD_ENDING_GREEN && tdad_activity_is_busy (activity);

  if (ending == TDAD_ENDING_GREEN && !is_refactored && activity != TDAD_ACTIVITY_QUEUED)
    return TDAD_ITEM_PASSED;
  if (g_hash_table_contains (self->skipped, feature->key))
    return TDAD_ITEM_SKIPPED;
  if (is_refactored || tdad_plan_get_standing (self->plan, feature) == TDAD_STANDING_RUNNING)
    return TDAD_ITEM_RUNNING;
  return ending == TDAD_ENDING_NEEDS_YOU || ending == TDAD_ENDING_ERROR ? TDAD_ITEM_FAILED
                                                                        : TDAD_ITEM_PENDING;
}

static void
list_items (TdadSteering *self, GHashTable *records)
{
  GPtrArray *order = tdad_plan_get_order (self->plan);

  g_ptr_array_set_size (self->settings->items, 0);
  for (guint i = 0; i < order->len; i++) {
    const TdadNode *feature = order->pdata[i];
    const TdadRecord *record = g_hash_table_lookup (records, feature->key);
    TdadQueueItem *item = tdad_queue_add (self->settings, feature->key, feature->title);

    item->status = get_status (self, feature, record);
    item->retries = record != NULL ? record->n_fixes : 0;
    if (item->status == TDAD_ITEM_FAILED || item->status == TDAD_ITEM_PENDING)
      item->error = g_strdup (tdad_plan_get_note (self->plan, feature));
    for (guint step = 0; step < TDAD_N_STEPS; step++)
      item->skip_step[step] = tdad_steering_get_skipped_steps (self, feature->key)[step];
  }
}

void
tdad_steering_show (TdadSteering *self, GHashTable *records)
{
  list_items (self, records);

  g_autofree char *wanted = tdad_queue_format (self->settings);
  if (self->shown == NULL || g_str_equal (wanted, self->shown))
    return;

  g_autoptr (TdadLock) lock = tdad_lock_take (self->root, TDAD_QUEUE_LOCK, NULL);
  g_autofree char *there = tdad_file_read_text (self->root, TDAD_QUEUE_FILE, NULL);
  if (lock == NULL || g_strcmp0 (there, self->seen) != 0)
    return;

  self->settings->revision++;
  g_autofree char *text = tdad_queue_format (self->settings);
  if (tdad_file_write_text (self->root, TDAD_QUEUE_FILE, text, NULL)) {
    g_free (self->seen);
    g_free (self->shown);
    self->seen = g_strdup (text);
    self->shown = g_strdup (text);
  }
}
