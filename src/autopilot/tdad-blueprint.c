#include "autopilot/tdad-blueprint.h"

#include "autopilot/tdad-crew.h"
#include "autopilot/tdad-drafting.h"
#include <glib/gi18n.h>

struct _TdadBlueprint {
  GObject parent_instance;
  TdadDrafting *drafting;
  GTask *run;
  TdadAgent *agent;
  GSource *cancel_source;
  TdadAnswer *answer; /* waits for the next thread */
};

G_DEFINE_FINAL_TYPE (TdadBlueprint, tdad_blueprint, G_TYPE_OBJECT)

enum { AGENT_STARTED, PROGRESS, N_SIGNALS };
static guint signals[N_SIGNALS];

static void start_thread (TdadBlueprint *self);

static void
draft_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *unused)
{
  TdadBlueprint *self = source;
  g_autoptr (TdadAnswer) answer = g_steal_pointer (&self->answer);
  GError *error = NULL;

  if (tdad_drafting_advance (self->drafting, answer, g_task_get_cancellable (self->run), &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_agent_finished (TdadBlueprint *self)
{
  g_autoptr (TdadAgent) agent = g_steal_pointer (&self->agent);

  g_source_destroy (self->cancel_source);
  g_clear_pointer (&self->cancel_source, g_source_unref);
  self->answer = tdad_answer_copy (tdad_agent_get_answer (agent));
  start_thread (self);
}

static gboolean
start_agent (TdadBlueprint *self, GError **error)
{
  const TdadDrafting *drafting = self->drafting;
  g_autofree char *line = g_strdup_printf (
      "%s · %s", drafting->attempt == 1 ? _("planning the features") : _("mending the plan"),
      drafting->preset->label);

  if (drafting->faults != NULL)
    g_signal_emit (self, signals[PROGRESS], 0, NULL, drafting->faults);
  self->agent
      = tdad_agent_start (drafting->preset, drafting->task, drafting->timeout_seconds, error);
  if (self->agent == NULL)
    return FALSE;
  self->cancel_source = tdad_stop_agent_on_cancel (self->agent, g_task_get_cancellable (self->run));
  g_signal_connect_object (self->agent, "finished", G_CALLBACK (on_agent_finished), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_emit (self, signals[PROGRESS], 0, NULL, line);
  g_signal_emit (self, signals[AGENT_STARTED], 0, self->agent);
  return TRUE;
}

static void
on_thread_done (GObject *source, GAsyncResult *result, gpointer data)
{
  TdadBlueprint *self = TDAD_BLUEPRINT (source);
  GError *error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error) && self->drafting->task != NULL
      && start_agent (self, &error))
    return;

  g_autoptr (GTask) run = g_steal_pointer (&self->run);
  if (error != NULL)
    g_task_return_error (run, error);
  else
    g_task_return_int (run, self->drafting->n_features);
}

static void
start_thread (TdadBlueprint *self)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_thread_done, NULL);

  g_task_run_in_thread (task, draft_in_thread);
}

TdadBlueprint *
tdad_blueprint_new (const char *root, const char *spec_file, const char *agent)
{
  TdadBlueprint *self = g_object_new (TDAD_TYPE_BLUEPRINT, NULL);

  self->drafting = tdad_drafting_new (root, spec_file, agent);
  return self;
}

void
tdad_blueprint_run_async (TdadBlueprint *self, GCancellable *cancel, GAsyncReadyCallback callback,
                          gpointer data)
{
  self->run = g_task_new (self, cancel, callback, data);
  start_thread (self);
}

int
tdad_blueprint_run_finish (TdadBlueprint *self, GAsyncResult *result, GError **error)
{
  return (int)g_task_propagate_int (G_TASK (result), error);
}

static void
tdad_blueprint_finalize (GObject *object)
{
  tdad_drafting_free (TDAD_BLUEPRINT (object)->drafting);
  G_OBJECT_CLASS (tdad_blueprint_parent_class)->finalize (object);
}

static void
tdad_blueprint_class_init (TdadBlueprintClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_blueprint_finalize;
  signals[AGENT_STARTED] = g_signal_new ("agent-started", TDAD_TYPE_BLUEPRINT, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 1, TDAD_TYPE_AGENT);
  signals[PROGRESS] = g_signal_new ("progress", TDAD_TYPE_BLUEPRINT, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void
tdad_blueprint_init (TdadBlueprint *self)
{
}
