#include "autopilot/tdad-autopilot.h"

#include "autopilot/tdad-job.h"
#include "autopilot/tdad-landing.h"
#include "autopilot/tdad-plan.h"
#include "base/tdad-error.h"
#include "base/tdad-lock.h"
#include "git/tdad-git.h"
#include "project/tdad-own-files.h"
#include "proof/tdad-store.h"
#include "runner/tdad-runner.h"
#include <glib/gi18n.h>

/* Between jobs a thread has the lock, the plan and the rest to itself. */
struct _TdadAutopilot {
  GObject parent_instance;
  char *root;
  GStrv targets;
  char *agent;
  gboolean skip_step[TDAD_N_STEPS];

  GTask *run;
  TdadLock *lock;
  TdadPreset *preset;
  TdadPlan *plan;
  const TdadNode *current;
};

G_DEFINE_FINAL_TYPE (TdadAutopilot, tdad_autopilot, G_TYPE_OBJECT)

enum { AGENT_STARTED, TEST_OUTPUT, PROGRESS, N_SIGNALS };
static guint signals[N_SIGNALS];

static void choose_next (TdadAutopilot *self);

static gboolean
take_lock (TdadAutopilot *self, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (!tdad_own_files_ignore_local (self->root, error))
    return FALSE;
  self->lock = tdad_lock_try (self->root, TDAD_AUTOPILOT_LOCK, &cause);
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_BUSY))
    return tdad_fail_cannot_run (error, "%s", _("Auto-Pilot is already running on this project"));
  return self->lock != NULL || tdad_fail_cannot_run (error, "%s", cause->message);
}

/* Everything that would stop each job, found before any agent costs money. */
static gboolean
check_tools (TdadAutopilot *self, const TdadProject *project, GError **error)
{
  gboolean runs_tests = !self->skip_step[TDAD_STEP_TESTS] || !self->skip_step[TDAD_STEP_FIX];

  self->preset = tdad_preset_choose (project, self->agent, error);
  return self->preset != NULL && (!runs_tests || tdad_runner_check (project, error))
         && (!tdad_git_is_repository (self->root) || tdad_git_check_can_commit (self->root, error));
}

/* A green feature whose work has not landed yet still needs its job. */
static void
pass_over_green (TdadAutopilot *self, const TdadStatus *status, GPtrArray *features)
{
  for (guint i = 0; i < features->len; i++) {
    const TdadNode *feature = features->pdata[i];

    if (tdad_status_get (status, feature)->state != TDAD_STATE_GREEN)
      continue;

    g_autoptr (JsonObject) job = tdad_store_read_job (self->root, feature->key, NULL);
    if (job == NULL)
      tdad_plan_end (self->plan, feature, TDAD_ENDING_GREEN, _("was green already"));
  }
}

static gboolean
prepare (TdadAutopilot *self, GError **error)
{
  if (!take_lock (self, error))
    return FALSE;

  g_autoptr (TdadStatus) status = tdad_status_load (self->root);
  g_autoptr (GPtrArray) features = NULL;
  if (!tdad_problems_check (status->problems, NULL, error)
      || !(features
           = tdad_project_select (status->project, (const char *const *)self->targets, error))
      || !check_tools (self, status->project, error))
    return FALSE;

  self->plan = tdad_plan_new (status, features, !self->skip_step[TDAD_STEP_FIX]);
  pass_over_green (self, status, features);

  g_autoptr (GPtrArray) open = tdad_plan_list_open (self->plan);
  g_autoptr (GPtrArray) keys = tdad_nodes_list_keys (open);
  return open->len == 0
         || (tdad_own_files_write_fixtures (self->root, error)
             && tdad_landing_commit_plan (self->root, error)
             && tdad_store_write_queue (self->root, keys, error));
}

static const TdadNode *
skip_blocked (TdadAutopilot *self)
{
  for (const TdadNode *next; (next = tdad_plan_get_next (self->plan)) != NULL;) {
    g_autofree char *blockers = tdad_plan_dup_blockers (self->plan, next);
    g_autofree char *note = NULL;

    if (blockers == NULL)
      return next;
    note = g_strdup_printf (_("waits for %s"), blockers);
    tdad_plan_end (self->plan, next, TDAD_ENDING_BLOCKED, note);
    tdad_store_write_activity (self->root, next->key, TDAD_ACTIVITY_BLOCKED, note, NULL);
  }
  return NULL;
}

static void
choose_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *unused)
{
  TdadAutopilot *self = source;
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  GError *error = NULL;

  if (self->plan == NULL && !prepare (self, &error)) {
    g_task_return_error (task, error);
    return;
  }
  self->current = g_cancellable_is_cancelled (g_task_get_cancellable (self->run))
                      ? NULL
                      : skip_blocked (self);
  if (self->current == NULL)
    tdad_store_write_queue (self->root, none, NULL);
  g_task_return_boolean (task, TRUE);
}

static void
on_job_done (GObject *source, GAsyncResult *result, gpointer data)
{
  TdadAutopilot *self = data;
  const TdadWork *work = tdad_job_run_finish (TDAD_JOB (source), result);
  g_autofree char *line
      = g_strdup_printf ("%s: %s", tdad_ending_get_label (work->progress.ending), work->note);

  tdad_plan_end (self->plan, self->current, work->progress.ending, work->note);
  g_signal_emit (self, signals[PROGRESS], 0, work->key, line);
  choose_next (self);
}

static void
on_agent_started (TdadAutopilot *self, TdadAgent *agent)
{
  g_signal_emit (self, signals[AGENT_STARTED], 0, agent);
}

static void
on_test_output (TdadAutopilot *self, const char *key, GBytes *bytes)
{
  g_signal_emit (self, signals[TEST_OUTPUT], 0, key, bytes);
}

static void
on_progress (TdadAutopilot *self, const char *key, const char *line)
{
  g_signal_emit (self, signals[PROGRESS], 0, key, line);
}

static void
start_job (TdadAutopilot *self)
{
  static const gboolean skip_all[TDAD_N_STEPS] = { TRUE, TRUE, TRUE };
  gboolean is_asked_for = tdad_plan_is_asked_for (self->plan, self->current);
  g_autoptr (TdadJob) job = tdad_job_new (
      tdad_work_new (self->root, self->current->key, is_asked_for ? self->skip_step : skip_all),
      self->preset);

  g_signal_connect_object (job, "agent-started", G_CALLBACK (on_agent_started), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (job, "test-output", G_CALLBACK (on_test_output), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (job, "progress", G_CALLBACK (on_progress), self, G_CONNECT_SWAPPED);
  tdad_job_run_async (job, g_task_get_cancellable (self->run), on_job_done, self);
}

static void
on_chosen (GObject *source, GAsyncResult *result, gpointer data)
{
  TdadAutopilot *self = TDAD_AUTOPILOT (source);
  GError *error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error) && self->current != NULL) {
    start_job (self);
    return;
  }

  g_autoptr (GTask) run = g_steal_pointer (&self->run);
  g_clear_pointer (&self->lock, tdad_lock_release);
  if (error != NULL) {
    g_task_return_error (run, error);
    return;
  }

  TdadSummary *summary = tdad_plan_summarize (self->plan);
  summary->was_stopped = g_cancellable_is_cancelled (g_task_get_cancellable (run));
  g_task_return_pointer (run, summary, (GDestroyNotify)tdad_summary_free);
}

static void
choose_next (TdadAutopilot *self)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_chosen, NULL);

  g_task_run_in_thread (task, choose_in_thread);
}

TdadAutopilot *
tdad_autopilot_new (const char *root, const TdadAutopilotOptions *options)
{
  TdadAutopilot *self = g_object_new (TDAD_TYPE_AUTOPILOT, NULL);

  self->root = g_strdup (root);
  self->targets = g_strdupv ((GStrv)options->targets);
  self->agent = g_strdup (options->agent);
  for (guint step = 0; step < TDAD_N_STEPS; step++)
    self->skip_step[step] = options->skip_step[step];
  return self;
}

void
tdad_autopilot_run_async (TdadAutopilot *self, GCancellable *cancel, GAsyncReadyCallback callback,
                          gpointer data)
{
  g_return_if_fail (self->run == NULL && self->preset == NULL);

  self->run = g_task_new (self, cancel, callback, data);
  g_task_set_check_cancellable (self->run, FALSE);
  choose_next (self);
}

TdadSummary *
tdad_autopilot_run_finish (TdadAutopilot *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
tdad_autopilot_finalize (GObject *object)
{
  TdadAutopilot *self = TDAD_AUTOPILOT (object);

  g_free (self->root);
  g_strfreev (self->targets);
  g_free (self->agent);
  g_clear_pointer (&self->preset, tdad_preset_free);
  g_clear_pointer (&self->plan, tdad_plan_free);
  G_OBJECT_CLASS (tdad_autopilot_parent_class)->finalize (object);
}

static void
tdad_autopilot_class_init (TdadAutopilotClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_autopilot_finalize;
  signals[AGENT_STARTED] = g_signal_new ("agent-started", TDAD_TYPE_AUTOPILOT, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 1, TDAD_TYPE_AGENT);
  signals[TEST_OUTPUT]
      = g_signal_new ("test-output", TDAD_TYPE_AUTOPILOT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                      G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BYTES);
  signals[PROGRESS] = g_signal_new ("progress", TDAD_TYPE_AUTOPILOT, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void
tdad_autopilot_init (TdadAutopilot *self)
{
}
