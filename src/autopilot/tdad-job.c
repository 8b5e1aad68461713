#include "autopilot/tdad-job.h"

#include "autopilot/tdad-output-relay.h"
#include "guard/tdad-run-hooks.h"
#include "store/tdad-store-jobs.h"
#include <glib/gi18n.h>

/* By the wall clock, so that time asleep counts towards a limit's end. */
#define PAUSE_CHECK_MS 250

struct _TdadJob {
  GObject parent_instance;
  TdadWork *work;
  TdadCrew *crew;
  gint64 paused_until;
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
  else if (self->paused_until != 0)
    tdad_work_show_pause (self->work, self->paused_until);
  g_task_return_boolean (task, answer == NULL && self->paused_until == 0
                                   && tdad_work_do_phase (self->work, &options));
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
  const TdadAnswer *answer = self->answer = tdad_crew_take_answer (self->crew, agent);

  g_source_destroy (self->cancel_source);
  g_clear_pointer (&self->cancel_source, g_source_unref);

  g_autofree char *hooks = tdad_run_hooks_take_back (
      self->work->task, tdad_crew_get_preset (self->crew, self->work->task->step)->id);
  if (hooks != NULL)
    say (self, hooks);
  for (guint i = 0; answer->refused[i] != NULL; i++) {
    g_autofree char *line
        = g_strdup_printf (_("its agent was not allowed to run: %s"), answer->refused[i]);
    say (self, line);
  }
  start_phase (self);
}

/* One small write, and only when a person has to step in. */
static void
on_attention (TdadJob *self)
{

  gboolean needs_user = self->agent != NULL && tdad_agent_needs_user (self->agent);
  g_autofree char *detail = needs_user ? g_strdup (_("its agent asks a question in its terminal"))
                                       : tdad_work_describe_step (self->work);

  tdad_store_write_activity (self->work->task->home, self->work->key,
                             needs_user ? TDAD_ACTIVITY_NEEDS_YOU
                                        : tdad_work_get_step_activity (self->work),
                             detail, NULL);
  if (needs_user)
    say (self, detail);
}

static void
start_agent (TdadJob *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *step = tdad_work_describe_step (self->work);
  const TdadPreset *preset = tdad_crew_get_preset (self->crew, self->work->task->step);
  g_autofree char *line = g_strdup_printf ("%s · %s", step, preset->label);

  tdad_run_hooks_give (self->work->task, preset->id);
  self->agent = tdad_agent_start (preset, self->work->task,
                                  self->work->project->config->agent_timeout_seconds, &error);
  if (self->agent == NULL) {
    self->answer = tdad_answer_new (TDAD_ANSWER_CRASHED, error->message);
    start_phase (self);
    return;
  }
  self->cancel_source = tdad_stop_agent_on_cancel (self->agent, g_task_get_cancellable (self->run));
  tdad_crew_add (self->crew, self->agent);
  g_signal_connect_object (self->agent, "attention", G_CALLBACK (on_attention), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->agent, "finished", G_CALLBACK (on_agent_finished), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  say (self, line);
  g_signal_emit (self, signals[AGENT_STARTED], 0, self->agent);
}

static gint64
get_pause (TdadJob *self)
{
  TdadPhase phase = self->work->record->progress.phase;

  if (self->answer != NULL || !tdad_phase_is_step (phase)
      || g_cancellable_is_cancelled (g_task_get_cancellable (self->run)))
    return 0;
  return tdad_crew_get_pause (self->crew, (TdadStep)phase);
}

static gboolean
check_pause (gpointer self)
{
  if (get_pause (self) != 0)
    return G_SOURCE_CONTINUE;
  start_phase (self);
  return G_SOURCE_REMOVE;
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
  } else if (self->paused_until != 0) {
    say (self, self->work->record->note);
    g_timeout_add_full (G_PRIORITY_DEFAULT, PAUSE_CHECK_MS, check_pause, g_object_ref (self),
                        g_object_unref);
  } else if (progress->phase == TDAD_PHASE_ENDED) {
    g_autoptr (GTask) run = g_steal_pointer (&self->run);
    g_task_return_boolean (run, TRUE);
  } else {
    if (is_setback (progress))
      say (self, self->work->record->note);
    if (progress->phase == TDAD_PHASE_RUN)
      say (self, _("running tests"));
    if (progress->phase == TDAD_PHASE_LAND)
      say (self, self->work->kind == TDAD_WORK_REFACTOR
                     ? _("running every proven feature on its refactor")
                     : _("its tests pass; running every proven feature before it lands"));
    start_phase (self);
  }
}

static void
start_phase (TdadJob *self)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_phase_done, NULL);

  self->paused_until = get_pause (self);
  if (self->answer == NULL && self->paused_until == 0 && self->work->messages == NULL
      && tdad_phase_is_step (self->work->record->progress.phase))
    self->work->messages = tdad_crew_steal_messages (self->crew, self->work->key);
  g_task_set_priority (task, TDAD_OUTPUT_RELAY_PRIORITY);
  g_task_run_in_thread (task, work_in_thread);
}

TdadJob *
tdad_job_new (TdadWork *work, TdadCrew *crew)
{
  TdadJob *self = g_object_new (TDAD_TYPE_JOB, NULL);

  self->work = work;
  self->crew = crew;
  return self;
}

void
tdad_job_run_async (TdadJob *self, GCancellable *cancel, GAsyncReadyCallback callback,
                    gpointer data)
{
  self->run = g_task_new (self, cancel, callback, data);
  g_task_set_check_cancellable (self->run, FALSE);
  if (self->work->kind != TDAD_WORK_BUILD)
    say (self, self->work->kind == TDAD_WORK_ACCEPTED
                   ? _("running every proven feature before its refactor lands")
                   : _("looking for the code that its tests execute"));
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
