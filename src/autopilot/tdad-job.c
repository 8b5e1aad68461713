#include "autopilot/tdad-job.h"

#include "autopilot/tdad-output-relay.h"
#include <glib/gi18n.h>

struct _TdadJob {
  GObject parent_instance;
  TdadWork *work;
  const TdadPreset *preset;
  GTask *run;
  TdadAgent *agent;
  GSource *cancel_source;
  TdadAnswer *answer; /* waits for the next thread */
};

G_DEFINE_FINAL_TYPE (TdadJob, tdad_job, G_TYPE_OBJECT)

enum { AGENT_STARTED, TEST_OUTPUT, PROGRESS, N_SIGNALS };
static guint signals[N_SIGNALS];

static void start_phase (TdadJob *self);

static void
emit_output (GBytes *bytes, gpointer data)
{
  g_signal_emit (data, signals[TEST_OUTPUT], 0, TDAD_JOB (data)->work->key, bytes);
}

static void
work_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *unused)
{
  TdadJob *self = source;
  g_autoptr (TdadAnswer) answer = g_steal_pointer (&self->answer);
  TdadOutputRelay relay = { emit_output, G_OBJECT (self) };
  TdadRunOptions options = { .on_output = tdad_output_relay_pass,
                             .output_data = &relay,
                             .cancel = g_task_get_cancellable (self->run) };

  if (answer != NULL)
    tdad_work_take_answer (self->work, answer);
  g_task_return_boolean (task, answer == NULL && tdad_work_do_phase (self->work, &options));
}

static void
say (TdadJob *self, const char *line)
{
  g_signal_emit (self, signals[PROGRESS], 0, self->work->key, line);
}

static void
on_agent_finished (TdadJob *self)
{
  g_autoptr (TdadAgent) agent = g_steal_pointer (&self->agent);
  const TdadAnswer *answer = tdad_agent_get_answer (agent);

  g_source_destroy (self->cancel_source);
  g_clear_pointer (&self->cancel_source, g_source_unref);
  self->answer = tdad_answer_copy (answer);
  start_phase (self);
}

static gboolean
on_cancelled (GCancellable *cancel, gpointer data)
{
  tdad_agent_stop (TDAD_JOB (data)->agent);
  return G_SOURCE_REMOVE;
}

static void
start_agent (TdadJob *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *step = tdad_work_describe_step (self->work);
  g_autofree char *line = g_strdup_printf ("%s · %s", step, self->preset->label);

  self->agent = tdad_agent_start (self->preset, self->work->task,
                                  self->work->project->config->agent_timeout_seconds, &error);
  if (self->agent == NULL) {
    self->answer = tdad_answer_new (TDAD_ANSWER_CRASHED, error->message);
    start_phase (self);
    return;
  }
  self->cancel_source = g_cancellable_source_new (g_task_get_cancellable (self->run));
  g_source_set_callback (self->cancel_source, G_SOURCE_FUNC (on_cancelled), self, NULL);
  g_source_attach (self->cancel_source, NULL);
  g_signal_connect_object (self->agent, "finished", G_CALLBACK (on_agent_finished), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  say (self, line);
  g_signal_emit (self, signals[AGENT_STARTED], 0, self->agent);
}

/* Why a step is repeated, or a fix is needed. */
static gboolean
is_setback (const TdadProgress *progress)
{
  return progress->phase == TDAD_PHASE_FIX || progress->errors_in_a_row > 0
         || (tdad_phase_is_step (progress->phase) && progress->attempts[progress->phase] > 1);
}

static void
on_phase_done (GObject *source, GAsyncResult *result, gpointer data)
{
  TdadJob *self = TDAD_JOB (source);
  const TdadProgress *progress = &self->work->record->progress;

  if (g_task_propagate_boolean (G_TASK (result), NULL)) {
    start_agent (self);
  } else if (progress->phase == TDAD_PHASE_ENDED) {
    g_autoptr (GTask) run = g_steal_pointer (&self->run);
    g_task_return_boolean (run, TRUE);
  } else {
    if (is_setback (progress))
      say (self, self->work->record->note);
    if (progress->phase == TDAD_PHASE_RUN)
      say (self, _("running tests"));
    if (progress->phase == TDAD_PHASE_LAND)
      say (self, _("its tests pass; running every proven feature before it lands"));
    start_phase (self);
  }
}

static void
start_phase (TdadJob *self)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_phase_done, NULL);

  g_task_set_priority (task, TDAD_OUTPUT_RELAY_PRIORITY);
  g_task_run_in_thread (task, work_in_thread);
}

TdadJob *
tdad_job_new (TdadWork *work, const TdadPreset *preset)
{
  TdadJob *self = g_object_new (TDAD_TYPE_JOB, NULL);

  self->work = work;
  self->preset = preset;
  return self;
}

void
tdad_job_run_async (TdadJob *self, GCancellable *cancel, GAsyncReadyCallback callback,
                    gpointer data)
{
  self->run = g_task_new (self, cancel, callback, data);
  g_task_set_check_cancellable (self->run, FALSE);
  start_phase (self);
}

TdadWork *
tdad_job_run_finish (TdadJob *self, GAsyncResult *result)
{
  return g_steal_pointer (&self->work);
}

static void
tdad_job_finalize (GObject *object)
{
  g_clear_pointer (&TDAD_JOB (object)->work, tdad_work_free);
  G_OBJECT_CLASS (tdad_job_parent_class)->finalize (object);
}

static void
tdad_job_class_init (TdadJobClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_job_finalize;
  signals[AGENT_STARTED] = g_signal_new ("agent-started", TDAD_TYPE_JOB, G_SIGNAL_RUN_LAST, 0, NULL,
                                         NULL, NULL, G_TYPE_NONE, 1, TDAD_TYPE_AGENT);
  signals[TEST_OUTPUT] = g_signal_new ("test-output", TDAD_TYPE_JOB, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BYTES);
  signals[PROGRESS] = g_signal_new ("progress", TDAD_TYPE_JOB, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void
tdad_job_init (TdadJob *self)
{
}
