#include "ui/model/tdad-live-queue.h"
#include "ui/model/tdad-errand.h"
#include <glib/gi18n.h>

struct _TdadLiveQueue {
  GObject parent_instance;
  char *root; /* NULL unless Auto-Pilot is running */
  TdadQueue *queue;
  char *problem;
  guint n_errands;
  gboolean is_outdated;
};

G_DEFINE_FINAL_TYPE (TdadLiveQueue, tdad_live_queue, G_TYPE_OBJECT)

enum { CHANGED, FAILED, N_SIGNALS };
static guint signals[N_SIGNALS];

const TdadQueue *
tdad_live_queue_get (TdadLiveQueue *self)
{
  return self->queue;
}

const char *
tdad_live_queue_get_problem (TdadLiveQueue *self)
{
  return self->problem;
}

guint
tdad_queue_count (const TdadQueue *queue, TdadItemStatus status)
{
  guint count = 0;

  for (guint i = 0; i < queue->items->len; i++)
    count += ((TdadQueueItem *)queue->items->pdata[i])->status == status;
  return count;
}

gboolean
tdad_queue_is_idle (const TdadQueue *queue)
{
  return queue && tdad_queue_count (queue, TDAD_ITEM_RUNNING) == 0;
}

static gpointer
read_queue (const TdadErrand *errand, GError **error)
{
  return tdad_queue_read (errand->root, error);
}

/* Until a run has written the file, it holds how the one before ended. */
static gboolean
is_left_over (TdadLiveQueue *self, const TdadQueue *queue)
{
  return !self->queue && (!queue || queue->state >= TDAD_QUEUE_STOPPED);
}

static void refresh (TdadLiveQueue *self);

static void
on_read (gpointer owner, TdadErrand *errand)
{
  TdadLiveQueue *self = owner;

  /* While an edit is on its way, this text would put the controls back for a moment. */
  if (--self->n_errands == 0 && self->root && !is_left_over (self, errand->result)) {
    g_free (self->problem);
    self->problem = errand->error ? g_strdup (errand->error->message) : NULL;
    if (errand->result) {
      g_clear_pointer (&self->queue, tdad_queue_free);
      self->queue = g_steal_pointer (&errand->result);
    }
    g_signal_emit (self, signals[CHANGED], 0);
  }
  if (self->is_outdated)
    refresh (self);
}

static void
refresh (TdadLiveQueue *self)
{
  self->is_outdated = self->n_errands > 0;
  if (self->is_outdated || !self->root)
    return;
  self->n_errands++;
  tdad_errand_start (self, &(TdadErrand){ .work = read_queue,
                                          .done = on_read,
                                          .free_result = (GDestroyNotify)tdad_queue_free,
                                          .root = self->root });
}

static void
move_item (TdadQueue *queue, TdadQueueItem *item, const TdadQueueItem *other)
{
  guint from, to;

  if (g_ptr_array_find (queue->items, item, &from) && g_ptr_array_find (queue->items, other, &to))
    g_ptr_array_insert (queue->items, (int)to, g_ptr_array_steal_index (queue->items, from));
}

/* The run may have moved on since the user saw the queue. */
static void
apply (TdadQueue *queue, gpointer data)
{
  const TdadSteer *steer = data;
  TdadQueueItem *item = steer->key ? tdad_queue_find (queue, steer->key) : NULL;

  switch (steer->kind) {
  case TDAD_STEER_SKIP:
    if (item && item->status != TDAD_ITEM_PASSED)
      item->status = TDAD_ITEM_SKIPPED;
    break;
  case TDAD_STEER_ENQUEUE:
    if (item && (item->status == TDAD_ITEM_SKIPPED || item->status == TDAD_ITEM_FAILED))
      item->status = TDAD_ITEM_PENDING;
    break;
  case TDAD_STEER_MOVE:
    move_item (queue, item, tdad_queue_find (queue, steer->other));
    break;
  case TDAD_STEER_PAUSE:
    if (queue->state < TDAD_QUEUE_STOPPED)
      queue->state = steer->number ? TDAD_QUEUE_PAUSED : TDAD_QUEUE_RUNNING;
    break;
  case TDAD_STEER_JOBS:
    queue->jobs = steer->number;
    break;
  case TDAD_STEER_MAX_FIXES:
    queue->max_fixes = steer->number;
    break;
  }
}

static gpointer
change_queue (const TdadErrand *errand, GError **error)
{
  TdadSteer steer
      = { GPOINTER_TO_INT (errand->constant), errand->name, errand->text, errand->option };

  tdad_queue_change (errand->root, apply, &steer, error);
  return NULL;
}

static void
on_queue_changed (gpointer owner, TdadErrand *errand)
{
  TdadLiveQueue *self = owner;

  self->n_errands--;
  if (errand->error)
    g_signal_emit (self, signals[FAILED], 0, _("The Queue Was Not Changed"),
                   errand->error->message);
  refresh (self);
}

void
tdad_live_queue_steer (TdadLiveQueue *self, const TdadSteer *steer)
{
  if (!self->queue)
    return;
  self->n_errands++;
  tdad_errand_start (self, &(TdadErrand){ .work = change_queue,
                                          .done = on_queue_changed,
                                          .is_in_turn = TRUE,
                                          .root = self->root,
                                          .constant = GINT_TO_POINTER (steer->kind),
                                          .name = steer->key,
                                          .text = steer->other,
                                          .option = steer->number });
  /* At once, so that a second press starts from where the first one led. */
  apply (self->queue, (gpointer)steer);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
forget (TdadLiveQueue *self)
{
  g_clear_pointer (&self->root, g_free);
  g_clear_pointer (&self->queue, tdad_queue_free);
  g_clear_pointer (&self->problem, g_free);
}

/* The file is in a watched folder, so each change to it brings a status. */
static void
on_status_loaded (TdadLiveQueue *self, TdadStatus *status)
{
  if (status->autopilot_is_running) {
    if (!self->root)
      self->root = g_strdup (status->project->root);
    refresh (self);
  } else if (self->root) {
    forget (self);
    g_signal_emit (self, signals[CHANGED], 0);
  }
}

static void
tdad_live_queue_finalize (GObject *object)
{
  forget (TDAD_LIVE_QUEUE (object));
  G_OBJECT_CLASS (tdad_live_queue_parent_class)->finalize (object);
}

static void
tdad_live_queue_class_init (TdadLiveQueueClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_live_queue_finalize;
  signals[CHANGED] = g_signal_new ("changed", TDAD_TYPE_LIVE_QUEUE, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  signals[FAILED] = g_signal_new ("failed", TDAD_TYPE_LIVE_QUEUE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void
tdad_live_queue_init (TdadLiveQueue *self)
{
}

TdadLiveQueue *
tdad_live_queue_new (TdadLiveStatus *live_status)
{
  TdadLiveQueue *self = g_object_new (TDAD_TYPE_LIVE_QUEUE, NULL);

  g_signal_connect_object (live_status, "loaded", G_CALLBACK (on_status_loaded), self,
                           G_CONNECT_SWAPPED);
  return self;
}
