#include "autopilot/tdad-steer.h"

#include "autopilot/tdad-options.h"

TdadSteer *
tdad_steer_copy (const TdadSteer *self)
{
  TdadSteer *copy = g_memdup2 (self, sizeof *self);

  copy->key = g_strdup (self->key);
  copy->other = g_strdup (self->other);
  copy->keys = (const char *const *)g_strdupv ((GStrv)self->keys);
  return copy;
}

void
tdad_steer_free (TdadSteer *self)
{
  g_free ((char *)self->key);
  g_free ((char *)self->other);
  g_strfreev ((GStrv)self->keys);
  g_free (self);
}

static void
add (GPtrArray *steers, TdadSteerKind kind, const char *key, guint number)
{
  g_ptr_array_add (
      steers, tdad_steer_copy (&(TdadSteer){ .kind = kind, .key = key, .number = (int)number }));
}

static void
add_if_changed (GPtrArray *steers, TdadSteerKind kind, guint before, guint after)
{
  if (before != after)
    add (steers, kind, NULL, after);
}

/* @before is NULL for an item that was added. If the user edited an older revision of the file,
 * "pending" may only be the feature's status at that time, so it asks for no retry. */
static void
compare_items (GPtrArray *steers, const TdadQueueItem *before, const TdadQueueItem *after,
               gboolean is_current)
{
  gboolean was_skipped = before != NULL && before->status == TDAD_ITEM_SKIPPED;
  gboolean is_skipped = after->status == TDAD_ITEM_SKIPPED;

  if (before == NULL || (was_skipped && !is_skipped)
      || (is_current && before->status == TDAD_ITEM_FAILED && after->status == TDAD_ITEM_PENDING))
    add (steers, TDAD_STEER_ENQUEUE, after->key, 0);
  if (before == NULL
      || tdad_steps_to_bits (before->skip_step) != tdad_steps_to_bits (after->skip_step))
    add (steers, TDAD_STEER_SKIP_STEPS, after->key, tdad_steps_to_bits (after->skip_step));
  if (is_skipped && !was_skipped)
    add (steers, TDAD_STEER_SKIP, after->key, 0);
}

static GStrv
dup_keys (const TdadQueue *queue)
{
  GStrv keys = g_new0 (char *, queue->items->len + 1);

  for (guint i = 0; i < queue->items->len; i++)
    keys[i] = g_strdup (((TdadQueueItem *)queue->items->pdata[i])->key);
  return keys;
}

static void
compare_lists (GPtrArray *steers, const TdadQueue *before, const TdadQueue *after)
{
  g_auto (GStrv) old_keys = dup_keys (before);
  g_auto (GStrv) keys = dup_keys (after);
  g_autoptr (GHashTable) unmatched = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; old_keys[i] != NULL; i++)
    g_hash_table_insert (unmatched, old_keys[i], before->items->pdata[i]);
  for (guint i = 0; keys[i] != NULL; i++) {
    compare_items (steers, g_hash_table_lookup (unmatched, keys[i]), after->items->pdata[i],
                   after->revision == before->revision);
    g_hash_table_remove (unmatched, keys[i]);
  }
  for (guint i = 0; old_keys[i] != NULL; i++)
    if (g_hash_table_contains (unmatched, old_keys[i]))
      add (steers, TDAD_STEER_SKIP, old_keys[i], 0);
  if (!g_strv_equal ((const char *const *)old_keys, (const char *const *)keys))
    g_ptr_array_add (steers, tdad_steer_copy (&(TdadSteer){ .kind = TDAD_STEER_ORDER,
                                                            .keys = (const char *const *)keys }));
}

GPtrArray *
tdad_steer_list_for_edit (const TdadQueue *before, const TdadQueue *after)
{
  GPtrArray *steers = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_steer_free);

  compare_lists (steers, before, after);
  add_if_changed (steers, TDAD_STEER_JOBS, before->jobs, after->jobs);
  add_if_changed (steers, TDAD_STEER_MAX_FIXES, before->max_fixes, after->max_fixes);
  add_if_changed (steers, TDAD_STEER_SEQUENTIAL_TESTS, before->sequential_tests,
                  after->sequential_tests);
  add_if_changed (steers, TDAD_STEER_STOP_AFTER, before->stop_after, after->stop_after);
  if (after->state >= TDAD_QUEUE_STOPPED)
    add (steers, TDAD_STEER_STOP, NULL, 0);
  else
    add_if_changed (steers, TDAD_STEER_PAUSE, before->state == TDAD_QUEUE_PAUSED,
                    after->state == TDAD_QUEUE_PAUSED);
  return steers;
}

static void
move_item (TdadQueue *queue, const TdadQueueItem *item, const TdadQueueItem *other)
{
  guint from = 0, to = 0;

  if (g_ptr_array_find (queue->items, item, &from) && g_ptr_array_find (queue->items, other, &to))
    g_ptr_array_insert (queue->items, (int)to, g_ptr_array_steal_index (queue->items, from));
}

void
tdad_steer_show_in (const TdadSteer *self, TdadQueue *queue)
{
  TdadQueueItem *item = self->key != NULL ? tdad_queue_find (queue, self->key) : NULL;

  switch (self->kind) {
  case TDAD_STEER_STOP:
    queue->state = TDAD_QUEUE_STOPPED;
    break;
  case TDAD_STEER_STOP_JOB:
  case TDAD_STEER_SKIP:
    if (item != NULL && item->status != TDAD_ITEM_PASSED)
      item->status = TDAD_ITEM_SKIPPED;
    break;
  case TDAD_STEER_ENQUEUE:
    if (item != NULL && (item->status == TDAD_ITEM_SKIPPED || item->status == TDAD_ITEM_FAILED))
      item->status = TDAD_ITEM_PENDING;
    break;
  case TDAD_STEER_MOVE:
    if (self->other != NULL)
      move_item (queue, item, tdad_queue_find (queue, self->other));
    break;
  case TDAD_STEER_PAUSE:
    if (queue->state < TDAD_QUEUE_STOPPED)
      queue->state = self->number ? TDAD_QUEUE_PAUSED : TDAD_QUEUE_RUNNING;
    break;
  case TDAD_STEER_JOBS:
    queue->jobs = CLAMP (self->number, 1, TDAD_MAX_JOBS);
    break;
  case TDAD_STEER_MAX_FIXES:
    queue->max_fixes = CLAMP (self->number, 0, TDAD_MAX_FIXES);
    break;
  case TDAD_STEER_SEQUENTIAL_TESTS:
    queue->sequential_tests = self->number != 0;
    break;
  case TDAD_STEER_STOP_AFTER:
    queue->stop_after = MAX (self->number, 0);
    break;
  case TDAD_STEER_ORDER:
  case TDAD_STEER_SKIP_STEPS:
    /* Only the run knows how these turn out. */
    break;
  }
}
