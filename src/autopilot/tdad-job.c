#include "autopilot/tdad-job.h"

#include "agent/tdad-agent-run.h"
#include "guard/tdad-run-hooks.h"
#include "store/tdad-store-jobs.h"
#include <glib/gi18n.h>

/* A pause is checked against the wall clock, so that time asleep counts towards a limit's end. */
#define PAUSE_CHECK_US (250 * G_TIME_SPAN_MILLISECOND)

static void
say (TdadJob *self, const char *line)
{
  tdad_listener_relay_progress (self->listener, self->work->key, line);
}

static void
on_test_output (GBytes *bytes, gpointer data)
{
  TdadJob *self = data;

  tdad_listener_relay_test_output (self->listener, self->work->key, bytes);
}

/* On the main loop, while the job's thread waits for the agent. */
static void
on_attention (TdadAgent *agent, TdadJob *self)
{
  gboolean needs_user = tdad_agent_needs_user (agent);
  g_autofree char *detail = needs_user ? g_strdup (_("its agent asks a question in its terminal"))
                                       : tdad_work_describe_step (self->work);

  tdad_store_write_activity (self->work->task->home, self->work->key,
                             needs_user ? TDAD_ACTIVITY_NEEDS_YOU
                                        : tdad_work_get_step_activity (self->work),
                             detail, NULL);
  if (needs_user)
    self->listener->progress (self->listener->data, self->work->key, detail);
}

static void
on_agent_started (TdadAgent *agent, gpointer data)
{
  TdadJob *self = data;
  g_autofree char *step = tdad_work_describe_step (self->work);
  g_autofree char *line = g_strdup_printf ("%s · %s", step, tdad_agent_get_label (agent));

  tdad_crew_add (self->crew, agent);
  g_signal_connect (agent, "attention", G_CALLBACK (on_attention), self);
  self->listener->progress (self->listener->data, self->work->key, line);
  self->listener->agent_started (self->listener->data, agent);
}

static TdadAnswer *
run_agent (TdadJob *self)
{
  TdadTask *task = self->work->task;
  const TdadPreset *preset = tdad_crew_get_preset (self->crew, task->step);
  g_autoptr (GError) error = NULL;

  tdad_run_hooks_give (task, preset->id);

  TdadAnswer *answer = tdad_agent_run (
      &(TdadAgentRun){ preset, task, self->work->project->config->agent_timeout_seconds, self->stop,
                       on_agent_started, self },
      &error);
  g_autofree char *hooks = tdad_run_hooks_take_back (task, preset->id);
  if (answer == NULL)
    return tdad_answer_new (TDAD_ANSWER_CRASHED, error->message);

  tdad_crew_take_answer (self->crew, task->step, answer);
  if (hooks != NULL)
    say (self, hooks);
  for (guint i = 0; answer->refused[i] != NULL; i++) {
    g_autofree char *line
        = g_strdup_printf (_("its agent was not allowed to run: %s"), answer->refused[i]);
    say (self, line);
  }
  return answer;
}

static gint64
get_pause (TdadJob *self, TdadStep step)
{
  return g_cancellable_is_cancelled (self->stop) ? 0 : tdad_crew_get_pause (self->crew, step);
}

static void
prepare_step (TdadJob *self, TdadStep step)
{
  gint64 until = get_pause (self, step);

  if (until != 0) {
    tdad_work_show_pause (self->work, until);
    say (self, self->work->record->note);
    while (get_pause (self, step) != 0)
      g_usleep (PAUSE_CHECK_US);
  }
  if (self->work->messages == NULL)
    self->work->messages = tdad_crew_steal_messages (self->crew, self->work->key);
}

static void
do_phase (TdadJob *self, TdadPhase phase)
{
  gboolean is_shared = (phase == TDAD_PHASE_LAND || self->work->kind == TDAD_WORK_ACCEPTED)
                       && !g_cancellable_is_cancelled (self->stop);
  TdadRunOptions options = { .on_output = on_test_output,
                             .output_data = self,
                             .cancel = is_shared ? self->stop_run : self->stop };

  if (tdad_phase_is_step (phase))
    prepare_step (self, (TdadStep)phase);
  if (tdad_work_do_phase (self->work, &options)) {
    g_autoptr (TdadAnswer) answer = run_agent (self);

    tdad_work_take_answer (self->work, answer);
  }
}

/* Why a step is repeated, or a fix is needed. */
static gboolean
is_setback (const TdadProgress *progress)
{
  return progress->phase == TDAD_PHASE_FIX || progress->errors_in_a_row > 0
         || (tdad_phase_is_step (progress->phase) && progress->attempts[progress->phase] > 1);
}

static void
announce_phase (TdadJob *self)
{
  const TdadProgress *progress = &self->work->record->progress;

  if (is_setback (progress))
    say (self, self->work->record->note);
  if (progress->phase == TDAD_PHASE_RUN)
    say (self, _("running tests"));
  if (progress->phase == TDAD_PHASE_LAND)
    say (self, self->work->kind == TDAD_WORK_REFACTOR
                   ? _("running every proven feature on its refactor")
                   : _("its tests pass; running every proven feature before it lands"));
}

void
tdad_job_run (TdadJob *self)
{
  if (self->work->kind != TDAD_WORK_BUILD)
    say (self, self->work->kind == TDAD_WORK_ACCEPTED
                   ? _("running every proven feature before its refactor lands")
                   : _("looking for the code that its tests execute"));
  for (;;) {
    do_phase (self, self->work->record->progress.phase);
    if (self->work->record->progress.phase == TDAD_PHASE_ENDED)
      return;
    announce_phase (self);
  }
}
