#include "autopilot/tdad-job-driver.h"

#include "agent/tdad-agent-run.h"
#include "base/tdad-reason.h"
#include "guard/tdad-run-hooks.h"
#include "job/tdad-phases.h"
#include "store/tdad-store-jobs.h"
#include <glib/gi18n.h>

/* A pause is checked against the wall clock, so that time asleep counts towards a limit's end. */
#define PAUSE_CHECK_US (250 * G_TIME_SPAN_MILLISECOND)

static void
say (TdadJobDriver *self, const char *line)
{
  tdad_listener_relay_progress (self->listener, self->job->workspace->key, line);
}

static void
on_test_output (GBytes *bytes, gpointer data)
{
  TdadJobDriver *self = data;

  tdad_listener_relay_test_output (self->listener, self->job->workspace->key, bytes);
}

/* On the main loop, while the job's thread waits for the agent. */
static void
on_attention (TdadAgent *agent, TdadJobDriver *self)
{
  gboolean needs_user = tdad_agent_needs_user (agent);
  g_autofree char *detail
      = needs_user ? tdad_reason_new (N_("its agent asks a question in its terminal"))
                   : tdad_job_state_describe_step (self->job->state, self->job->max_fixes);
  g_autofree char *line = tdad_reason_word (detail);

  tdad_store_write_activity (self->job->task->home, self->job->workspace->key,
                             needs_user ? TDAD_ACTIVITY_NEEDS_YOU
                                        : tdad_step_get_kind (self->job->state->step)->activity,
                             detail, NULL);
  if (needs_user)
    self->listener->progress (self->listener->data, self->job->workspace->key, line);
}

static void
on_agent_started (TdadAgent *agent, gpointer data)
{
  TdadJobDriver *self = data;
  g_autofree char *step = tdad_job_describe_step (self->job);
  g_autofree char *line = g_strdup_printf ("%s · %s", step, tdad_agent_get_label (agent));

  tdad_agent_pool_add (self->pool, agent);
  g_signal_connect (agent, "attention", G_CALLBACK (on_attention), self);
  self->listener->progress (self->listener->data, self->job->workspace->key, line);
  self->listener->agent_started (self->listener->data, agent);
}

static TdadAnswer *
run_agent (TdadJobDriver *self)
{
  TdadTask *task = self->job->task;
  const TdadPreset *preset = tdad_agent_pool_get_preset (self->pool, task->step);
  g_autoptr (GError) error = NULL;

  tdad_run_hooks_give (task, preset->id);

  TdadAnswer *answer = tdad_agent_run (
      &(TdadAgentRun){ preset, task, self->job->workspace->project->config->agent_timeout_seconds,
                       self->stop, on_agent_started, self },
      &error);
  g_autofree char *hooks = tdad_run_hooks_take_back (task, preset->id);
  if (answer == NULL)
    return tdad_answer_new (TDAD_ANSWER_CRASHED, error->message);

  tdad_agent_pool_take_answer (self->pool, task->step, answer);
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
get_pause (TdadJobDriver *self, TdadStep step)
{
  return g_cancellable_is_cancelled (self->stop) ? 0 : tdad_agent_pool_get_pause (self->pool, step);
}

static void
wait_for_agent (TdadJobDriver *self, TdadStep step)
{
  gint64 until = get_pause (self, step);

  if (until == 0)
    return;

  g_autoptr (GDateTime) end = g_date_time_new_from_unix_local (until);
  g_autofree char *time = end != NULL ? g_date_time_format (end, "%a %R") : g_strdup ("?");
  g_autofree char *reason = tdad_reason_new (
      N_("its agent has hit a usage limit or an outage; waiting until %s"), time);
  g_autofree char *line = tdad_reason_word (reason);

  tdad_job_store (self->job, TDAD_ACTIVITY_WAITING, reason, NULL);
  say (self, line);
  while (get_pause (self, step) != 0)
    g_usleep (PAUSE_CHECK_US);
}

static void
prepare_step (TdadJobDriver *self)
{
  wait_for_agent (self, self->job->state->step);

  g_autofree char *messages
      = tdad_agent_pool_steal_messages (self->pool, self->job->workspace->key);
  if (messages != NULL)
    tdad_job_report (self->job, &(TdadOutcome){ TDAD_OUTCOME_MESSAGE, .text = messages });
}

static void
do_phase (TdadJobDriver *self, TdadPhase phase)
{
  gboolean is_shared = (phase == TDAD_PHASE_LAND || self->job->state->kind == TDAD_JOB_ACCEPTED)
                       && !g_cancellable_is_cancelled (self->stop);
  TdadRunOptions options = { .on_output = on_test_output,
                             .output_data = self,
                             .cancel = is_shared ? self->stop_run : self->stop };

  if (phase == TDAD_PHASE_STEP)
    prepare_step (self);
  if (tdad_job_do_phase (self->job, &options)) {
    g_autoptr (TdadAnswer) answer = run_agent (self);

    tdad_job_take_answer (self->job, answer, &options);
  }
}

static void
announce_phase (TdadJobDriver *self)
{
  g_autofree char *setback
      = tdad_job_state_has_setback (self->job->state) ? tdad_job_dup_note (self->job) : NULL;
  const char *line = tdad_job_describe_phase (self->job);

  if (setback != NULL)
    say (self, setback);
  if (line != NULL)
    say (self, line);
}

void
tdad_job_driver_run (TdadJobDriver *self)
{
  while (self->job->state->phase != TDAD_PHASE_ENDED) {
    announce_phase (self);
    do_phase (self, self->job->state->phase);
  }
}
