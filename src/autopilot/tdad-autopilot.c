#include "autopilot/tdad-autopilot.h"

#include "autopilot/tdad-job.h"
#include "autopilot/tdad-output-relay.h"
#include "autopilot/tdad-remote.h"
#include "autopilot/tdad-scheduler.h"
#include "job/tdad-decide.h"

/* How soon an answer from another process is noticed. */
#define TICK_MS 500

/* A refactor stays accepted if the store fails, and would then be tried for ever. */
#define MAX_LATE_LANDINGS 3

/* Jobs run on the main loop. What happens between them is the scheduler's, in one thread at a time:
 * a tick. */
struct _TdadAutopilot {
  GObject parent_instance;
  char *root;
  TdadAutopilotOptions *options;
  GTask *run;
  GCancellable
      *stop; /* the caller's cancellable, a failed login and a spent budget all cancel it */
  gulong cancel_id;
  TdadRemote *remote;
  TdadCrew *crew;
  TdadScheduler *scheduler;
  TdadSummary *summary; /* kept while late refactors land */
  guint late_landings;
  GPtrArray *ended;   /* TdadWork, for the next tick */
  GPtrArray *notices; /* for the summary */
  gboolean is_ticking;
  guint timer_id;
};

typedef struct {
  GPtrArray *ended;
  GPtrArray *starting;
  GPtrArray *notices;
  TdadCrew *crew;       /* from the first */
  TdadSummary *summary; /* from the last */
} Tick;

G_DEFINE_FINAL_TYPE (TdadAutopilot, tdad_autopilot, G_TYPE_OBJECT)

enum { AGENT_STARTED, TEST_OUTPUT, PROGRESS, N_SIGNALS };
static guint signals[N_SIGNALS];

static void start_tick (gpointer data);

static void
free_tick (gpointer data)
{
  Tick *tick = data;

  g_ptr_array_unref (tick->ended);
  g_ptr_array_unref (tick->notices);
  g_clear_pointer (&tick->starting, g_ptr_array_unref);
  g_free (tick);
}

static void
on_test_output (TdadAutopilot *self, const char *key, GBytes *bytes)
{
  g_signal_emit (self, signals[TEST_OUTPUT], 0, key, bytes);
}

static void
on_own_output (GBytes *bytes, gpointer self)
{
  on_test_output (self, "", bytes);
}

/* Whoever accepts a refactor while the lock is held leaves its landing to us, so this looks for one
 * after the lock is released. */
static gboolean
begin_late_landing (TdadAutopilot *self, const TdadRunOptions *run_options, GPtrArray *notices)
{
  static const TdadAutopilotOptions options = { .only_lands = TRUE };
  g_autoptr (GError) error = NULL;

  if (g_cancellable_is_cancelled (self->stop) || self->late_landings++ == MAX_LATE_LANDINGS
      || !tdad_decide_awaits_landing (self->root))
    return FALSE;
  self->scheduler = tdad_scheduler_new (self->root, tdad_remote_get_path (self->remote), &options,
                                        run_options, notices, &error);
  if (self->scheduler == NULL)
    g_ptr_array_add (notices, g_strdup (error->message));
  else
    tdad_crew_free (tdad_scheduler_steal_crew (self->scheduler));
  return self->scheduler != NULL;
}

/* What becomes of a refactor in a late landing replaces what the run said of it. */
static void
close_scheduler (TdadAutopilot *self)
{
  TdadSummary *summary = tdad_scheduler_close (g_steal_pointer (&self->scheduler));

  if (self->summary == NULL) {
    self->summary = summary;
    return;
  }
  for (guint i = 0; i < summary->refactors->len; i++) {
    const TdadSummaryEntry *late = summary->refactors->pdata[i];

    for (guint j = self->summary->refactors->len; j-- > 0;)
      if (g_str_equal (((TdadSummaryEntry *)self->summary->refactors->pdata[j])->key, late->key))
        g_ptr_array_remove_index (self->summary->refactors, j);
    tdad_summary_add (self->summary->refactors, late->key, late->ending, late->note, FALSE);
  }
  tdad_summary_free (summary);
}

static void
tick_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *unused)
{
  TdadAutopilot *self = source;
  Tick *tick = data;
  TdadOutputRelay relay = { on_own_output, G_OBJECT (self) };
  TdadRunOptions options
      = { .on_output = tdad_output_relay_pass, .output_data = &relay, .cancel = self->stop };
  GError *error = NULL;

  if (self->scheduler == NULL)
    self->scheduler = tdad_scheduler_new (self->root, tdad_remote_get_path (self->remote),
                                          self->options, &options, tick->notices, &error);
  if (self->scheduler == NULL) {
    g_task_return_error (task, error);
    return;
  }
  tick->crew = tdad_scheduler_steal_crew (self->scheduler);
  tick->starting = tdad_scheduler_tick (self->scheduler, tick->ended, &options, tick->notices);
  if (tdad_scheduler_is_over (self->scheduler)) {
    close_scheduler (self);
    if (!begin_late_landing (self, &options, tick->notices))
      tick->summary = g_steal_pointer (&self->summary);
  }
  g_task_return_boolean (task, TRUE);
}

static void
on_job_done (GObject *source, GAsyncResult *result, gpointer data)
{
  TdadAutopilot *self = data;
  TdadWork *work = tdad_job_run_finish (TDAD_JOB (source), result);
  g_autofree char *line = g_strdup_printf (
      "%s: %s", tdad_ending_get_label (work->record->progress.ending), work->record->note);

  g_signal_emit (self, signals[PROGRESS], 0, work->key, line);
  g_ptr_array_add (self->ended, work);
  if (!self->is_ticking) {
    g_clear_handle_id (&self->timer_id, g_source_remove);
    start_tick (self);
  }
}

static void
on_agent_started (TdadAutopilot *self, TdadAgent *agent)
{
  g_signal_emit (self, signals[AGENT_STARTED], 0, agent);
}

static void
on_progress (TdadAutopilot *self, const char *key, const char *line)
{
  g_signal_emit (self, signals[PROGRESS], 0, key, line);
}

static void
start_job (TdadAutopilot *self, TdadWork *work)
{
  g_autoptr (TdadJob) job = tdad_job_new (work, self->crew);

  g_signal_connect_object (job, "agent-started", G_CALLBACK (on_agent_started), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (job, "test-output", G_CALLBACK (on_test_output), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (job, "progress", G_CALLBACK (on_progress), self, G_CONNECT_SWAPPED);
  tdad_job_run_async (job, self->stop, on_job_done, self);
}

static void
on_tick_done (GObject *source, GAsyncResult *result, gpointer data)
{
  TdadAutopilot *self = TDAD_AUTOPILOT (source);
  Tick *tick = g_task_get_task_data (G_TASK (result));
  GError *error = NULL;

  self->is_ticking = FALSE;
  if (tick->crew != NULL)
    self->crew = tick->crew;
  for (guint i = 0; i < tick->notices->len; i++) {
    on_progress (self, NULL, tick->notices->pdata[i]);
    if (!g_ptr_array_find_with_equal_func (self->notices, tick->notices->pdata[i], g_str_equal,
                                           NULL))
      g_ptr_array_add (self->notices, g_strdup (tick->notices->pdata[i]));
  }
  if (g_task_propagate_boolean (G_TASK (result), &error) && tick->summary == NULL) {
    for (guint i = 0; i < tick->starting->len; i++)
      start_job (self, tick->starting->pdata[i]);
    self->timer_id = g_timeout_add_once (self->ended->len > 0 ? 0 : TICK_MS, start_tick, self);
    return;
  }

  g_autoptr (GTask) run = g_steal_pointer (&self->run);
  g_cancellable_disconnect (g_task_get_cancellable (run), self->cancel_id);
  g_clear_object (&self->remote);
  if (error != NULL) {
    g_task_return_error (run, error);
    return;
  }
  tick->summary->was_stopped = g_cancellable_is_cancelled (self->stop);
  g_ptr_array_extend_and_steal (tick->summary->notices, g_steal_pointer (&self->notices));
  tdad_crew_report (self->crew, tick->summary);
  g_task_return_pointer (run, tick->summary, (GDestroyNotify)tdad_summary_free);
}

static GPtrArray *
new_work_list (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_work_free);
}

static void
start_tick (gpointer data)
{
  TdadAutopilot *self = data;
  g_autoptr (GTask) task = g_task_new (self, NULL, on_tick_done, NULL);
  Tick *tick = g_new0 (Tick, 1);

  tick->ended = self->ended;
  tick->notices = g_ptr_array_new_with_free_func (g_free);
  self->ended = new_work_list ();
  self->timer_id = 0;
  self->is_ticking = TRUE;
  g_task_set_priority (task, TDAD_OUTPUT_RELAY_PRIORITY);
  g_task_set_task_data (task, tick, free_tick);
  g_task_run_in_thread (task, tick_in_thread);
}

TdadAutopilot *
tdad_autopilot_new (const char *root, const TdadAutopilotOptions *options)
{
  TdadAutopilot *self = g_object_new (TDAD_TYPE_AUTOPILOT, NULL);

  self->root = g_strdup (root);
  self->options = tdad_autopilot_options_copy (options);
  return self;
}

static void
on_stop (gpointer source, gpointer stop)
{
  g_cancellable_cancel (stop);
}

static gboolean
on_say (TdadAutopilot *self, const char *key, const char *text)
{
  return self->crew != NULL && tdad_crew_say (self->crew, key, text);
}

void
tdad_autopilot_run_async (TdadAutopilot *self, GCancellable *cancel, GAsyncReadyCallback callback,
                          gpointer data)
{
  GError *error = NULL;

  g_return_if_fail (self->run == NULL);
  self->remote = tdad_remote_listen (&error);
  if (self->remote == NULL) {
    g_task_report_error (self, callback, data, tdad_autopilot_run_async, error);
    return;
  }
  g_signal_connect_object (self->remote, "stop", G_CALLBACK (on_stop), self->stop,
                           G_CONNECT_DEFAULT);
  g_signal_connect_object (self->remote, "say", G_CALLBACK (on_say), self, G_CONNECT_SWAPPED);
  if (cancel != NULL)
    self->cancel_id = g_cancellable_connect (cancel, G_CALLBACK (on_stop), self->stop, NULL);
  self->run = g_task_new (self, cancel, callback, data);
  g_task_set_check_cancellable (self->run, FALSE);
  start_tick (self);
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
  tdad_autopilot_options_free (self->options);
  g_ptr_array_unref (self->ended);
  g_clear_pointer (&self->notices, g_ptr_array_unref);
  g_object_unref (self->stop);
  g_clear_pointer (&self->crew, tdad_crew_free);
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
  self->stop = g_cancellable_new ();
  self->notices = g_ptr_array_new_with_free_func (g_free);
  self->ended = new_work_list ();
}
