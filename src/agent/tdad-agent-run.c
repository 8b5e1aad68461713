#include "agent/tdad-agent-run.h"

#include "process/tdad-relay.h"
#include <glib-unix.h>

typedef struct {
  const TdadAgentRun *run;
  GError **error;
  TdadAgent *agent;
  GSource *cancel_source;
  GAsyncQueue *answers; /* gets one */
} Driver;

static gboolean
on_cancelled (int fd, GIOCondition condition, gpointer agent)
{
  tdad_agent_stop (agent);
  return G_SOURCE_REMOVE;
}

static void
on_finished (TdadAgent *agent, Driver *self)
{
  g_autoptr (GAsyncQueue) answers = g_async_queue_ref (self->answers);

  g_source_destroy (self->cancel_source);
  g_source_unref (self->cancel_source);
  g_cancellable_release_fd (self->run->cancel);
  g_async_queue_push (answers, tdad_answer_copy (tdad_agent_get_answer (agent)));
  g_object_unref (agent);
}

static void
start (gpointer data)
{
  Driver *self = data;
  const TdadAgentRun *run = self->run;

  self->agent = tdad_agent_start (run->preset, run->task, run->timeout_seconds, self->error);
  if (self->agent == NULL)
    return;
  /* Not a GCancellableSource: GLib 2.74 leaks one that is freed while another thread cancels. */
  self->cancel_source = g_unix_fd_source_new (g_cancellable_get_fd (run->cancel), G_IO_IN);
  g_source_set_callback (self->cancel_source, G_SOURCE_FUNC (on_cancelled), self->agent, NULL);
  g_source_attach (self->cancel_source, NULL);
  g_signal_connect_after (self->agent, "finished", G_CALLBACK (on_finished), self);
  run->on_started (self->agent, run->data);
}

TdadAnswer *
tdad_agent_run (const TdadAgentRun *run, GError **error)
{
  g_autoptr (GAsyncQueue) answers = g_async_queue_new ();
  Driver self = { .run = run, .error = error, .answers = answers };

  if (!tdad_task_confine (run->task, (const char *const *)run->preset->argv, error))
    return NULL;
  tdad_relay_call (start, &self);
  return self.agent != NULL ? g_async_queue_pop (answers) : NULL;
}
