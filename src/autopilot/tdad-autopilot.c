#include "autopilot/tdad-autopilot.h"

#include "autopilot/tdad-job-driver.h"
#include "autopilot/tdad-scheduler.h"
#include "base/tdad-file.h"
#include "sandbox/tdad-sandbox-policy.h"

/* How soon an edit of the queue file is noticed. Commands and ended jobs bring a tick at once. */
#define TICK_MS 500

/* Each job has a thread, and so has the full run. The scheduler does everything between jobs, in
 * short passes called ticks. Only one tick runs at a time, in a worker thread. */
struct _TdadAutopilot {
  GObject parent_instance;
  char *root;
  TdadAutopilotOptions *options;
  TdadListener listener;
  GCancellable *stop;
  GCancellable *stop_jobs; /* also when agents can do no more; what is staged then still lands */
  gulong stop_id;
  gboolean has_full_run_ended; /* for the next tick */
  GTask *run;
  TdadAgentPool *pool;
  TdadScheduler *scheduler;
  TdadSandboxPolicy *sandbox; /* NULL if the run is not confined */
  GAsyncQueue *commands;      /* TdadSteer, for the scheduler */
  GHashTable *jobs;           /* key → RunningJob */
  GPtrArray *ended;           /* TdadJob, for the next tick */
  GPtrArray *waiters;         /* Waiter, for the next tick */
  GPtrArray *early;   /* keys and texts in turn, that were said before there was an agent pool */
  GPtrArray *notices; /* for the summary */
  gboolean is_ticking;
  gboolean is_tick_due;
  guint timer_id;
};

typedef struct {
  TdadJobDriver driver;
  TdadAutopilot *owner;
  GThread *thread;
  gulong stop_id;
} RunningJob;

/* Someone who waits for the outcome of a command. */
typedef struct {
  char *job_to_stop; /* a key, or NULL */
  GSourceOnceFunc done;
  gpointer data;
} Waiter;

typedef struct {
  GPtrArray *ended;
  GPtrArray *waiters;
  gboolean has_full_run_ended;
  GPtrArray *starting;
  gboolean starts_full_run;
  GPtrArray *news;
  GPtrArray *notices;
  TdadQueue *queue;     /* if it has changed */
  TdadAgentPool *pool;  /* from the first tick */
  TdadSummary *summary; /* from the last tick */
} Tick;

G_DEFINE_FINAL_TYPE (TdadAutopilot, tdad_autopilot, G_TYPE_OBJECT)

static guint queue_changed_signal;
static guint project_lost_signal;

static void start_tick (gpointer data);

static void
free_tick (gpointer data)
{
  Tick *tick = data;

  g_ptr_array_unref (tick->ended);
  g_ptr_array_unref (tick->waiters);
  g_ptr_array_unref (tick->notices);
  g_clear_pointer (&tick->starting, g_ptr_array_unref);
  g_clear_pointer (&tick->news, g_ptr_array_unref);
  g_clear_pointer (&tick->queue, tdad_queue_free);
  g_free (tick);
}

void
tdad_autopilot_wake (TdadAutopilot *self)
{
  self->is_tick_due = TRUE;
  if (!self->is_ticking) {
    g_clear_handle_id (&self->timer_id, g_source_remove);
    start_tick (self);
  }
}

static void
on_job_done (gpointer data)
{
  g_autofree RunningJob *running = data;
  TdadAutopilot *self = running->owner;
  TdadJob *job = running->driver.job;
  g_autofree char *note = tdad_job_dup_note (job);
  g_autofree char *line
      = g_strdup_printf ("%s: %s", tdad_ending_get_label (job->state->session.ending), note);

  g_thread_join (running->thread);
  g_cancellable_disconnect (self->stop_jobs, running->stop_id);
  g_object_unref (running->driver.stop);
  g_hash_table_remove (self->jobs, job->workspace->key);
  self->listener.progress (self->listener.data, job->workspace->key, line);
  g_ptr_array_add (self->ended, job);
  tdad_autopilot_wake (self);
}

static gpointer
run_job (gpointer data)
{
  tdad_job_driver_run (&((RunningJob *)data)->driver);
  g_idle_add_once (on_job_done, data);
  return NULL;
}

static void
pass_stop_on (GCancellable *stop, gpointer job_stop)
{
  g_cancellable_cancel (job_stop);
}

static void
start_job (TdadAutopilot *self, TdadJob *job)
{
  RunningJob *running = g_new0 (RunningJob, 1);

  running->driver
      = (TdadJobDriver){ job, self->pool, &self->listener, g_cancellable_new (), self->stop };
  running->owner = self;
  running->stop_id = g_cancellable_connect (self->stop_jobs, G_CALLBACK (pass_stop_on),
                                            running->driver.stop, NULL);
  g_hash_table_insert (self->jobs, g_strdup (job->workspace->key), running);
  running->thread = g_thread_new ("job", run_job, running);
}

/* Returns whether there is such a job. */
static gboolean
stop_job (TdadAutopilot *self, const char *key)
{
  RunningJob *running = key != NULL ? g_hash_table_lookup (self->jobs, key) : NULL;

  if (running != NULL)
    g_cancellable_cancel (running->driver.stop);
  return running != NULL;
}

/* Tells the waiters that their command is done. A waiter whose job is still running waits for the
 * next tick. */
static void
release_waiters (TdadAutopilot *self, GPtrArray *waiters)
{
  for (guint i = 0; i < waiters->len; i++) {
    Waiter *waiter = waiters->pdata[i];

    if (stop_job (self, waiter->job_to_stop)) {
      g_ptr_array_add (self->waiters, waiter);
      continue;
    }
    waiter->done (waiter->data);
    g_free (waiter->job_to_stop);
    g_free (waiter);
  }
}

static void
on_test_output (GBytes *bytes, gpointer data)
{
  tdad_listener_relay_test_output (&TDAD_AUTOPILOT (data)->listener, "", bytes);
}

/* From here on, whatever this process starts is confined. */
static gboolean
confine (TdadAutopilot *self, GPtrArray *notices, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (self->root);

  if (!tdad_problems_check (project->problems, TDAD_CONFIG_FILE, error)
      || !tdad_sandbox_policy_choose (
          project, &(TdadSandboxChoice){ self->options->agent, self->options->without_sandbox },
          &self->sandbox, notices, error))
    return FALSE;
  tdad_confinement_set (tdad_sandbox_policy_get_confinement (self->sandbox));
  return TRUE;
}

static void
release_sandbox (TdadAutopilot *self)
{
  tdad_confinement_set (NULL);
  g_clear_pointer (&self->sandbox, tdad_sandbox_policy_unref);
}

static void
do_full_run (GTask *task, gpointer source, gpointer scheduler, GCancellable *unused)
{
  TdadAutopilot *self = source;

  tdad_scheduler_do_full_run (
      scheduler,
      &(TdadRunOptions){ .on_output = on_test_output, .output_data = self, .cancel = self->stop });
  g_task_return_boolean (task, TRUE);
}

static void
on_full_run_done (GObject *source, GAsyncResult *result, gpointer unused)
{
  TDAD_AUTOPILOT (source)->has_full_run_ended = TRUE;
  tdad_autopilot_wake (TDAD_AUTOPILOT (source));
}

static void
start_full_run (TdadAutopilot *self)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_full_run_done, NULL);

  g_task_set_task_data (task, self->scheduler, NULL);
  g_task_run_in_thread (task, do_full_run);
}

static void
tick_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *unused)
{
  TdadAutopilot *self = source;
  Tick *tick = data;
  TdadRunOptions options
      = { .on_output = on_test_output, .output_data = self, .cancel = self->stop };
  GError *error = NULL;

  if (self->scheduler == NULL && confine (self, tick->notices, &error))
    self->scheduler = tdad_scheduler_new (self->root, self->options, self->commands,
                                          self->stop_jobs, &options, tick->notices, &error);
  if (self->scheduler == NULL) {
    g_task_return_error (task, error);
    return;
  }
  tick->pool = tdad_scheduler_steal_agent_pool (self->scheduler);
  if (tick->has_full_run_ended)
    tdad_scheduler_end_full_run (self->scheduler);
  tick->starting = tdad_scheduler_tick (self->scheduler, tick->ended, &options, tick->notices);
  tick->starts_full_run = tdad_scheduler_claim_full_run (self->scheduler);
  tick->news = tdad_scheduler_steal_news (self->scheduler);
  tick->queue = tdad_scheduler_steal_queue (self->scheduler);
  if (tdad_scheduler_is_over (self->scheduler))
    tick->summary = tdad_scheduler_close (g_steal_pointer (&self->scheduler));
  g_task_return_boolean (task, TRUE);
}

static void
take_news (TdadAutopilot *self, const Tick *tick)
{
  if (tick->pool != NULL) {
    self->pool = tick->pool;
    for (guint i = 0; i < self->early->len; i += 2)
      tdad_agent_pool_say (self->pool, self->early->pdata[i], self->early->pdata[i + 1]);
  }
  if (self->pool != NULL)
    tdad_agent_pool_take_warnings (self->pool, tick->summary != NULL, tick->notices);
  for (guint i = 0; i < tick->notices->len; i++) {
    self->listener.progress (self->listener.data, NULL, tick->notices->pdata[i]);
    if (!g_ptr_array_find_with_equal_func (self->notices, tick->notices->pdata[i], g_str_equal,
                                           NULL))
      g_ptr_array_add (self->notices, g_strdup (tick->notices->pdata[i]));
  }
  for (guint i = 0; tick->news != NULL && i < tick->news->len; i += 2)
    self->listener.progress (self->listener.data, tick->news->pdata[i], tick->news->pdata[i + 1]);
  if (tick->queue != NULL && tick->summary == NULL)
    g_signal_emit (self, queue_changed_signal, 0, tick->queue);
}

static void
on_tick_done (GObject *source, GAsyncResult *result, gpointer data)
{
  TdadAutopilot *self = TDAD_AUTOPILOT (source);
  Tick *tick = g_task_get_task_data (G_TASK (result));
  GError *error = NULL;

  if (self->sandbox != NULL)
    tdad_sandbox_policy_take_hints (self->sandbox, tick->notices);
  take_news (self, tick);
  for (guint i = 0; tick->starting != NULL && i < tick->starting->len; i++)
    start_job (self, tick->starting->pdata[i]);
  if (tick->starts_full_run)
    start_full_run (self);
  release_waiters (self, tick->waiters);
  if (g_task_propagate_boolean (G_TASK (result), &error) && tick->summary == NULL) {
    self->is_ticking = FALSE;
    self->timer_id = g_timeout_add_once (self->is_tick_due ? 0 : TICK_MS, start_tick, self);
    return;
  }

  /* is_ticking stays set, so that nothing starts another tick. */
  g_autoptr (GTask) run = g_steal_pointer (&self->run);
  release_sandbox (self);
  release_waiters (self, self->waiters);
  if (error != NULL) {
    g_task_return_error (run, error);
    return;
  }
  tick->summary->was_stopped = g_cancellable_is_cancelled (self->stop_jobs);
  if (tick->summary->was_stopped)
    g_cancellable_cancel (self->stop);
  g_ptr_array_extend_and_steal (tick->summary->notices, g_steal_pointer (&self->notices));
  tdad_agent_pool_report (self->pool, tick->summary);
  g_task_return_pointer (run, tick->summary, (GDestroyNotify)tdad_summary_free);
}

static GPtrArray *
new_job_list (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_job_free);
}

static void
start_tick (gpointer data)
{
  TdadAutopilot *self = data;
  g_autoptr (GTask) task = g_task_new (self, NULL, on_tick_done, NULL);
  Tick *tick = g_new0 (Tick, 1);

  if (!tdad_file_is_folder (self->root, "."))
    g_signal_emit (self, project_lost_signal, 0);
  tick->ended = self->ended;
  tick->waiters = self->waiters;
  tick->has_full_run_ended = self->has_full_run_ended;
  self->has_full_run_ended = FALSE;
  tick->notices = g_ptr_array_new_with_free_func (g_free);
  self->ended = new_job_list ();
  self->waiters = g_ptr_array_new ();
  self->timer_id = 0;
  self->is_ticking = TRUE;
  self->is_tick_due = FALSE;
  g_task_set_task_data (task, tick, free_tick);
  g_task_run_in_thread (task, tick_in_thread);
}

TdadAutopilot *
tdad_autopilot_new (const char *root, const TdadAutopilotOptions *options,
                    const TdadListener *listener, GCancellable *stop)
{
  TdadAutopilot *self = g_object_new (TDAD_TYPE_AUTOPILOT, NULL);

  self->root = g_strdup (root);
  self->options = tdad_autopilot_options_copy (options);
  self->listener = *listener;
  self->stop = g_object_ref (stop);
  self->stop_jobs = g_cancellable_new ();
  self->stop_id = g_cancellable_connect (stop, G_CALLBACK (pass_stop_on), self->stop_jobs, NULL);
  return self;
}

void
tdad_autopilot_run_async (TdadAutopilot *self, GAsyncReadyCallback callback, gpointer data)
{
  g_return_if_fail (self->run == NULL);
  self->run = g_task_new (self, NULL, callback, data);
  start_tick (self);
}

TdadSummary *
tdad_autopilot_run_finish (TdadAutopilot *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
tdad_autopilot_steer (TdadAutopilot *self, const TdadSteer *steer, GSourceOnceFunc done,
                      gpointer data)
{
  Waiter waiter = { steer->kind == TDAD_STEER_STOP_JOB ? g_strdup (steer->key) : NULL, done, data };

  if (self->run == NULL) {
    g_free (waiter.job_to_stop);
    done (data);
    return;
  }
  g_async_queue_push (self->commands, tdad_steer_copy (steer));
  g_ptr_array_add (self->waiters, g_memdup2 (&waiter, sizeof waiter));
  /* Stopping cannot wait for a tick, because a tick may be running all tests. */
  if (steer->kind == TDAD_STEER_STOP)
    g_cancellable_cancel (self->stop);
  stop_job (self, waiter.job_to_stop);
  tdad_autopilot_wake (self);
}

gboolean
tdad_autopilot_say (TdadAutopilot *self, const char *key, const char *text)
{
  if (self->pool != NULL)
    return tdad_agent_pool_say (self->pool, key, text);
  g_ptr_array_add (self->early, g_strdup (key));
  g_ptr_array_add (self->early, g_strdup (text));
  return FALSE;
}

static void
tdad_autopilot_finalize (GObject *object)
{
  TdadAutopilot *self = TDAD_AUTOPILOT (object);

  g_free (self->root);
  tdad_autopilot_options_free (self->options);
  g_async_queue_unref (self->commands);
  g_hash_table_unref (self->jobs);
  g_ptr_array_unref (self->ended);
  g_ptr_array_unref (self->waiters);
  g_ptr_array_unref (self->early);
  g_clear_pointer (&self->notices, g_ptr_array_unref);
  g_cancellable_disconnect (self->stop, self->stop_id);
  g_object_unref (self->stop);
  g_object_unref (self->stop_jobs);
  g_clear_pointer (&self->pool, tdad_agent_pool_free);
  G_OBJECT_CLASS (tdad_autopilot_parent_class)->finalize (object);
}

static void
tdad_autopilot_class_init (TdadAutopilotClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_autopilot_finalize;
  queue_changed_signal = g_signal_new ("queue-changed", TDAD_TYPE_AUTOPILOT, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  project_lost_signal = g_signal_new ("project-lost", TDAD_TYPE_AUTOPILOT, G_SIGNAL_RUN_LAST, 0,
                                      NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
tdad_autopilot_init (TdadAutopilot *self)
{
  self->commands = g_async_queue_new_full ((GDestroyNotify)tdad_steer_free);
  self->jobs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->ended = new_job_list ();
  self->waiters = g_ptr_array_new ();
  self->early = g_ptr_array_new_with_free_func (g_free);
  self->notices = g_ptr_array_new_with_free_func (g_free);
}
