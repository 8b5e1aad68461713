#include "ui/model/tdad-live-queue.h"

struct _TdadLiveQueue {
  GObject parent_instance;
  TdadClient *client;
};

G_DEFINE_FINAL_TYPE (TdadLiveQueue, tdad_live_queue, G_TYPE_OBJECT)

static guint changed_signal;

static void
emit_changed (TdadLiveQueue *self)
{
  g_signal_emit (self, changed_signal, 0);
}

void
tdad_live_queue_set_client (TdadLiveQueue *self, TdadClient *client)
{
  if (!g_set_object (&self->client, client))
    return;
  if (client)
    g_signal_connect_object (client, "queue-changed", G_CALLBACK (emit_changed), self,
                             G_CONNECT_SWAPPED);
  emit_changed (self);
}

const TdadQueue *
tdad_live_queue_get (TdadLiveQueue *self)
{
  return self->client ? tdad_client_get_queue (self->client) : NULL;
}

void
tdad_live_queue_steer (TdadLiveQueue *self, const TdadSteer *steer)
{
  if (tdad_live_queue_get (self))
    tdad_client_steer (self->client, steer);
}

static void
tdad_live_queue_finalize (GObject *object)
{
  g_clear_object (&TDAD_LIVE_QUEUE (object)->client);
  G_OBJECT_CLASS (tdad_live_queue_parent_class)->finalize (object);
}

static void
tdad_live_queue_class_init (TdadLiveQueueClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_live_queue_finalize;
  changed_signal = g_signal_new ("changed", TDAD_TYPE_LIVE_QUEUE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
tdad_live_queue_init (TdadLiveQueue *self)
{
}

TdadLiveQueue *
tdad_live_queue_new (void)
{
  return g_object_new (TDAD_TYPE_LIVE_QUEUE, NULL);
}
