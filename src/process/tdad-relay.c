#include "process/tdad-relay.h"

typedef struct {
  GSourceOnceFunc func;
  gpointer data;
  gboolean is_done;
} Call;

typedef struct {
  const TdadOutputRelay *relay;
  GBytes *bytes;
} Output;

static GMutex lock;
static GCond finished;

static void
make_call (gpointer data)
{
  Call *call = data;

  call->func (call->data);
  g_mutex_lock (&lock);
  call->is_done = TRUE;
  g_cond_broadcast (&finished);
  g_mutex_unlock (&lock);
}

void
tdad_relay_call (GSourceOnceFunc func, gpointer data)
{
  Call call = { func, data, FALSE };

  g_idle_add_once (make_call, &call);
  g_mutex_lock (&lock);
  while (!call.is_done)
    g_cond_wait (&finished, &lock);
  g_mutex_unlock (&lock);
}

static void
deliver (gpointer data)
{
  const Output *output = data;

  output->relay->deliver (output->bytes, output->relay->data);
}

void
tdad_relay_output (GBytes *bytes, gpointer relay)
{
  tdad_relay_call (deliver, &(Output){ relay, bytes });
}
