#include "autopilot/tdad-steering.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "store/tdad-store-jobs.h"
#include <glib/gi18n.h>

struct TdadSteering {
  char *root;
  TdadPlan *plan;
  TdadQueue *settings;
  gboolean skip_step[TDAD_N_STEPS];
  GAsyncQueue *commands;
  GHashTable *own_steps; /* key → gboolean[TDAD_N_STEPS] */
  GHashTable *skipped;   /* keys */
  char *seen;            /* the file's text when last read or written; NULL if it was absent */
  TdadQueue *in_file;    /* what the file last held that could be read */
  TdadQueue *shown;      /* what was last handed out; NULL at first */
};

TdadSteering *
tdad_steering_new (const char *root, TdadPlan *plan, TdadQueue *settings,
                   const gboolean skip_step[TDAD_N_STEPS], GAsyncQueue *commands)
{
  TdadSteering *self = g_new0 (TdadSteering, 1);

  self->root = g_strdup (root);
  self->plan = plan;
  self->settings = settings;
  self->commands = commands;
  for (guint step = 0; step < TDAD_N_STEPS; step++)
    self->skip_step[step] = skip_step[step];
  self->own_steps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->skipped = tdad_text_set_new ();
  /* The file that an earlier run left must not be taken for an edit. */
  self->seen = tdad_file_read_text (root, TDAD_QUEUE_FILE, NULL);
  self->in_file = tdad_queue_copy (settings);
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
  tdad_queue_free (self->in_file);
  g_clear_pointer (&self->shown, tdad_queue_free);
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

/* A running job reads its orders after each phase, and so ends by itself. A green feature can be
 * skipped too, because it may still wait for its refactor. */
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

/* Answers only questions that ask whether to try again. Putting a feature back in the queue must
 * not approve a spec, a change or a dispute. */
static void
retry (TdadSteering *self, const TdadNode *feature)
{
  if (!tdad_store_write_reply (self->root, feature->key, TDAD_DECISION_STUCK, TDAD_REPLY_APPROVE,
                               NULL, NULL)
      && !tdad_store_write_reply (self->root, feature->key, TDAD_DECISION_FLAKY, TDAD_REPLY_APPROVE,
                                  NULL, NULL))
    tdad_store_write_reply (self->root, feature->key, TDAD_DECISION_FAULT, TDAD_REPLY_APPROVE, NULL,
                            NULL);
}

static void
enqueue (TdadSteering *self, const TdadNode *feature)
{
  if (tdad_plan_get_standing (self->plan, feature) == TDAD_STANDING_ABSENT) {
    g_autoptr (GPtrArray) added = g_ptr_array_new ();

    g_ptr_array_add (added, (gpointer)feature);
    tdad_plan_add (self->plan, added);
    tdad_store_write_activity (self->root, feature->key, TDAD_ACTIVITY_QUEUED, NULL, NULL);
  }
  set_skipped (self, feature, FALSE);
  if (tdad_plan_get_standing (self->plan, feature) == TDAD_STANDING_ENDED)
    retry (self, feature);
}

static void
set_skipped_steps (TdadSteering *self, const TdadNode *feature, guint bits)
{
  gboolean *skip_step = g_new (gboolean, TDAD_N_STEPS);

  tdad_steps_from_bits (skip_step, bits);
  /* If the run has no Challenge step, `modes` without that key must not switch it on. */
  skip_step[TDAD_STEP_CHALLENGE] |= self->skip_step[TDAD_STEP_CHALLENGE];
  g_hash_table_insert (self->own_steps, g_strdup (feature->key), skip_step);
}

static gboolean
is_planned (TdadSteering *self, const TdadNode *feature)
{
  return feature != NULL && tdad_plan_get_standing (self->plan, feature) != TDAD_STANDING_ABSENT;
}

static void
move (TdadSteering *self, const TdadNode *feature, const TdadNode *other)
{
  g_autoptr (GPtrArray) order = g_ptr_array_copy (tdad_plan_get_order (self->plan), NULL, NULL);
  guint from = 0, to = 0;

  if (g_ptr_array_find (order, feature, &from) && g_ptr_array_find (order, other, &to)) {
    g_ptr_array_insert (order, (int)to, g_ptr_array_steal_index (order, from));
    tdad_plan_reorder (self->plan, order);
  }
}

static void
reorder (TdadSteering *self, const char *const *keys)
{
  g_autoptr (GPtrArray) order = g_ptr_array_new ();
  g_autoptr (GHashTable) is_listed = g_hash_table_new (NULL, NULL);

  for (guint i = 0; keys != NULL && keys[i] != NULL; i++) {
    const TdadNode *feature = tdad_plan_find_feature (self->plan, keys[i]);

    if (is_planned (self, feature) && g_hash_table_add (is_listed, (gpointer)feature))
      g_ptr_array_add (order, (gpointer)feature);
  }
  tdad_plan_reorder (self->plan, order);
}

/* A command about a feature that is gone does nothing: the run may have moved on since the user
 * saw the queue. */
static void
carry_out (TdadSteering *self, const TdadSteer *steer)
{
  const TdadNode *feature = tdad_plan_find_feature (self->plan, steer->key);

  switch (steer->kind) {
  case TDAD_STEER_STOP_JOB:
  case TDAD_STEER_SKIP:
    if (is_planned (self, feature))
      set_skipped (self, feature, TRUE);
    break;
  case TDAD_STEER_ENQUEUE:
    if (feature != NULL)
      enqueue (self, feature);
    break;
  case TDAD_STEER_SKIP_STEPS:
    if (feature != NULL)
      set_skipped_steps (self, feature, steer->number);
    break;
  case TDAD_STEER_MOVE:
    move (self, feature, tdad_plan_find_feature (self->plan, steer->other));
    break;
  case TDAD_STEER_ORDER:
    reorder (self, steer->keys);
    break;
  default:
    tdad_steer_show_in (steer, self->settings);
  }
}

/* A person may name a feature by any target, also one that was added since the run began. */
static void
resolve_keys (TdadSteering *self, TdadQueue *edited, GPtrArray *notices)
{
  g_autoptr (TdadProject) now = tdad_project_load (self->root);
  g_autoptr (GHashTable) is_listed = g_hash_table_new (NULL, NULL);

  if (!tdad_problems_have_error (now->problems))
    tdad_plan_move_to (self->plan, now);
  for (guint i = 0; i < edited->items->len;) {
    TdadQueueItem *item = edited->items->pdata[i];
    g_autoptr (GError) error = NULL;
    const TdadNode *feature
        = tdad_project_find_feature (tdad_plan_get_project (self->plan), item->key, &error);

    if (feature == NULL)
      g_ptr_array_add (notices, g_strdup_printf ("%s: %s", TDAD_QUEUE_FILE, error->message));
    if (feature == NULL || !g_hash_table_add (is_listed, (gpointer)feature)) {
      g_ptr_array_remove_index (edited->items, i);
      continue;
    }
    g_free (item->key);
    item->key = g_strdup (feature->key);
    i++;
  }
}

static void
take_edit (TdadSteering *self, GPtrArray *notices)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = tdad_file_read_text (self->root, TDAD_QUEUE_FILE, NULL);

  if (g_strcmp0 (text, self->seen) == 0)
    return;

  TdadQueue *edited = text != NULL ? tdad_queue_parse (text, &error) : NULL;
  g_free (self->seen);
  self->seen = g_steal_pointer (&text);
  g_free (self->settings->problem);
  self->settings->problem = error != NULL ? g_strdup (error->message) : NULL;
  if (error != NULL)
    g_ptr_array_add (notices, g_strdup_printf (_("%s. This edit is ignored, and TDAD does not "
                                                 "update the file until you have fixed it."),
                                               error->message));
  if (edited == NULL)
    return;
  resolve_keys (self, edited, notices);

  g_autoptr (GPtrArray) steers = tdad_steer_list_for_edit (self->in_file, edited);
  for (guint i = 0; i < steers->len; i++)
    carry_out (self, steers->pdata[i]);
  tdad_queue_free (self->in_file);
  self->in_file = edited;
}

void
tdad_steering_take_commands (TdadSteering *self, GPtrArray *notices)
{
  take_edit (self, notices);
  for (TdadSteer *steer; (steer = g_async_queue_try_pop (self->commands)) != NULL;) {
    carry_out (self, steer);
    tdad_steer_free (steer);
  }
}

static TdadItemStatus
get_status (TdadSteering *self, const TdadNode *feature, const TdadRecord *record)
{
  TdadEnding ending = tdad_plan_get_ending (self->plan, feature);
  TdadActivity activity = record != NULL ? record->activity : TDAD_ACTIVITY_NONE;
  gboolean is_refactored = ending == TDAD_ENDING_GREEN && tdad_activity_is_busy (activity);

  if (ending == TDAD_ENDING_GREEN && !is_refactored && activity != TDAD_ACTIVITY_QUEUED)
    return TDAD_ITEM_PASSED;
  /* It lands even if it is skipped now, since other features may have been built on it. */
  if (tdad_plan_get_standing (self->plan, feature) == TDAD_STANDING_STAGED)
    return TDAD_ITEM_RUNNING;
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
    item->is_staged = tdad_plan_get_standing (self->plan, feature) == TDAD_STANDING_STAGED;
    item->retries = record != NULL ? record->n_fixes : 0;
    if (item->status == TDAD_ITEM_FAILED || item->status == TDAD_ITEM_PENDING)
      item->error = g_strdup (tdad_plan_get_note (self->plan, feature));
    for (guint step = 0; step < TDAD_N_STEPS; step++)
      item->skip_step[step] = tdad_steering_get_skipped_steps (self, feature->key)[step];
  }
}

static void
write_file (TdadSteering *self)
{
  g_autofree char *there = tdad_file_read_text (self->root, TDAD_QUEUE_FILE, NULL);

  if (self->settings->problem != NULL || g_strcmp0 (there, self->seen) != 0)
    return;

  self->settings->revision++;

  g_autofree char *text = tdad_queue_format (self->settings);
  if (tdad_file_write_text (self->root, TDAD_QUEUE_FILE, text, NULL)) {
    g_free (self->seen);
    self->seen = g_steal_pointer (&text);
    tdad_queue_free (self->in_file);
    self->in_file = tdad_queue_copy (self->settings);
  }
}

TdadQueue *
tdad_steering_show (TdadSteering *self, GHashTable *records)
{
  list_items (self, records);

  gboolean has_changed = self->shown == NULL || !tdad_queue_equal (self->settings, self->shown);
  if (self->shown == NULL || self->seen == NULL
      || !tdad_queue_equal_in_file (self->settings, self->in_file))
    write_file (self);
  if (!has_changed)
    return NULL;
  g_clear_pointer (&self->shown, tdad_queue_free);
  self->shown = tdad_queue_copy (self->settings);
  return tdad_queue_copy (self->settings);
}
