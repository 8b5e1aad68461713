#include "process/tdad-wait.h"

struct TdadWaiter {
  GMainContext *context;
  GCancellable *cancel;
};

typedef gboolean (*Condition) (gpointer subject);

TdadWaiter *
tdad_waiter_new (GCancellable *cancel)
{
  TdadWaiter *self = g_new0 (TdadWaiter, 1);

  self->context = g_main_context_new ();
  self->cancel = cancel != NULL ? g_object_ref (cancel) : g_cancellable_new ();
  g_main_context_push_thread_default (self->context);
  return self;
}

void
tdad_waiter_free (TdadWaiter *self)
{
  while (g_main_context_iteration (self->context, FALSE))
    continue;
  g_main_context_pop_thread_default (self->context);
  g_main_context_unref (self->context);
  g_object_unref (self->cancel);
  g_free (self);
}

GCancellable *
tdad_waiter_get_cancellable (TdadWaiter *self)
{
  return self->cancel;
}

static gboolean
wake_once (gpointer data)
{
  return G_SOURCE_REMOVE;
}

/* Not a GCancellableSource: GLib 2.74 leaks one that is freed while another thread cancels. */
static void
wake_on_cancel (GCancellable *cancel, gpointer context)
{
  g_main_context_wakeup (context);
}

static TdadWaitEnd
wait_until (TdadWaiter *self, Condition is_met, gpointer subject, gint64 timeout_ms)
{
  gint64 left_ms = timeout_ms;
  gulong cancel_id
      = g_cancellable_connect (self->cancel, G_CALLBACK (wake_on_cancel), self->context, NULL);

  do {
    g_autoptr (GSource) slice = g_timeout_source_new (CLAMP (left_ms, 0, TDAD_TIME_SLICE_MS));

    g_source_set_callback (slice, wake_once, NULL, NULL);
    g_source_attach (slice, self->context);
    while (!is_met (subject) && !g_source_is_destroyed (slice)
           && !g_cancellable_is_cancelled (self->cancel))
      g_main_context_iteration (self->context, TRUE);
    g_source_destroy (slice);
    left_ms -= TDAD_TIME_SLICE_MS;
  } while (left_ms > 0 && !is_met (subject) && !g_cancellable_is_cancelled (self->cancel));
  g_cancellable_disconnect (self->cancel, cancel_id);

  if (is_met (subject))
    return TDAD_WAIT_DONE;
  return g_cancellable_is_cancelled (self->cancel) ? TDAD_WAIT_CANCELLED : TDAD_WAIT_TIMED_OUT;
}

static gboolean
has_exited (gpointer process)
{
  return tdad_process_has_exited (process);
}

static gboolean
is_set (gpointer flag)
{
  return *(const gboolean *)flag;
}

TdadWaitEnd
tdad_waiter_wait (TdadWaiter *self, TdadProcess *process, gint64 timeout_ms)
{
  return wait_until (self, has_exited, process, timeout_ms);
}

TdadWaitEnd
tdad_waiter_wait_for_flag (TdadWaiter *self, const gboolean *flag, gint64 timeout_ms)
{
  return wait_until (self, is_set, (gpointer)flag, timeout_ms);
}

void
tdad_waiter_finish (TdadWaiter *self, TdadProcess *process)
{
  tdad_process_stop (process);
  while (!tdad_process_is_finished (process))
    g_main_context_iteration (self->context, TRUE);
}
