#include "autopilot/tdad-single-run.h"

#include "agent/tdad-agent-run.h"
#include "base/tdad-error.h"
#include "job/tdad-former-pool.h"
#include "job/tdad-job.h"
#include "job/tdad-recovery.h"
#include "sandbox/tdad-sandbox-policy.h"
#include "workspace/tdad-env-databases.h"
#include <glib/gi18n.h>

static void
on_test_output (GBytes *bytes, gpointer listener)
{
  tdad_listener_relay_test_output (listener, "", bytes);
}

static gboolean
run_in_worktree (TdadSingleRun *self, TdadSingleRunFunc func, GError **error)
{
  g_autoptr (TdadRepository) repository = tdad_former_pool_recover (self->project, error)
                                              ? tdad_repository_new (self->project, NULL, error)
                                              : NULL;

  if (repository == NULL || !tdad_repository_prepare (repository, error))
    return FALSE;
  if (repository->in_place_reason != NULL)
    return tdad_fail_cannot_run (error,
                                 _("this command needs a worktree, and cannot have one since %s"),
                                 repository->in_place_reason);
  if (!tdad_recover_jobs (repository, self->project, error))
    return FALSE;

  g_autoptr (TdadSlot) slot = tdad_slot_new (repository, 1);
  self->repository = repository;
  self->slot = slot;

  gboolean has_run = func (self, error);
  tdad_slot_remove (slot);
  return has_run;
}

static void
relay_notices (const TdadSingleRun *self, guint first)
{
  for (guint i = first; i < self->summary->notices->len; i++)
    tdad_listener_relay_progress (self->listener, NULL, self->summary->notices->pdata[i]);
}

TdadSummary *
tdad_single_run (TdadSingleRunFunc func, const char *root, const TdadAutopilotOptions *options,
                 const TdadListener *listener, GCancellable *cancel, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);
  g_autoptr (TdadSummary) summary = tdad_summary_new ();
  g_autoptr (TdadSandboxPolicy) policy = NULL;
  TdadSingleRun self = {
    project,
    options,
    listener,
    { .on_output = on_test_output, .output_data = (gpointer)listener, .cancel = cancel },
    .summary = summary,
  };

  if (!tdad_problems_check (project->problems, NULL, error)
      || !tdad_env_databases_check (project, error)
      || !tdad_sandbox_policy_choose (
          project, &(TdadSandboxChoice){ options->agent, options->without_sandbox }, &policy,
          summary->notices, error))
    return NULL;

  guint n_told = summary->notices->len;
  relay_notices (&self, 0);
  tdad_confinement_set (tdad_sandbox_policy_get_confinement (policy));

  gboolean has_run = run_in_worktree (&self, func, error);
  tdad_confinement_set (NULL);
  if (policy != NULL)
    tdad_sandbox_policy_take_hints (policy, summary->notices);
  relay_notices (&self, n_told);
  summary->was_stopped = g_cancellable_is_cancelled (cancel);
  return has_run ? g_steal_pointer (&summary) : NULL;
}

typedef struct {
  const TdadListener *listener;
  const char *doing;
} Announcement;

static void
on_started (TdadAgent *agent, gpointer data)
{
  const Announcement *announcement = data;
  const TdadListener *listener = announcement->listener;
  const char *key = tdad_agent_get_task (agent)->feature_key;
  g_autofree char *line
      = g_strdup_printf ("%s · %s", announcement->doing, tdad_agent_get_label (agent));

  listener->progress (listener->data, key[0] != '\0' ? key : NULL, line);
  listener->agent_started (listener->data, agent);
}

TdadAnswer *
tdad_single_run_agent (TdadSingleRun *self, TdadTask *task, const char *doing, GError **error)
{
  const TdadAutopilotOptions *options = self->options;
  g_autoptr (TdadPreset) preset = tdad_preset_choose_for_step (
      self->project,
      &(TdadAgentChoice){
          .id = options->agent, .model = options->model, .permissions = options->permissions },
      task->step, error);

  if (preset != NULL && preset->billing != NULL && task->attempt == 1)
    tdad_listener_relay_progress (self->listener, NULL, preset->billing);

  TdadAnswer *answer
      = preset != NULL
            ? tdad_agent_run (&(TdadAgentRun){ preset, task,
                                               self->project->config->agent_timeout_seconds,
                                               self->tests.cancel, on_started,
                                               &(Announcement){ self->listener, doing } },
                              error)
            : NULL;

  if (answer != NULL) {
    tdad_task_record (task, answer);
    self->summary->input_tokens += answer->input_tokens;
    self->summary->output_tokens += answer->output_tokens;
    self->summary->cost_usd += answer->cost_usd;
  }
  return answer;
}

void
tdad_single_run_give_up (TdadSingleRun *self, const char *key, const char *why)
{
  g_autofree char *line = tdad_job_word_note (why);

  tdad_summary_add (self->summary->entries, key, TDAD_ENDING_UNFINISHED, line, FALSE);
}
