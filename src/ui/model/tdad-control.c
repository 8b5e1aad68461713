#include "ui/model/tdad-control.h"
#include "agent/tdad-manual-step.h"
#include "base/tdad-json.h"
#include "proof/tdad-test-run.h"
#include "sandbox/tdad-sandbox-policy.h"
#include "service/tdad-request.h"
#include "store/history/tdad-history.h"
#include "ui/model/tdad-background-call.h"
#include "ui/model/tdad-wording.h"
#include <glib/gi18n.h>
#include <gtk/gtk.h>

#define AS_WINDOW (TDAD_FOLLOW_OUTPUT | TDAD_FOLLOW_WINDOW)

struct _TdadControl {
  GObject parent_instance;
  TdadLiveStatus *live_status;
  TdadLiveQueue *live_queue;
  TdadFeeds *feeds;
  TdadProject *project; /* NULL before the first status */
  TdadRunning running;
  GCancellable *cancel; /* NULL unless it is busy */
  TdadAgent *agent;     /* the one that a step was sent to */
  TdadClient *client;   /* NULL unless it follows a run */
  gboolean is_refused;  /* by the run that is going on, so that asking again is useless */
  gboolean is_stopping_other;
  gboolean is_working;
  guint inhibitor; /* while it is; 0 if the desktop has none */
};

G_DEFINE_FINAL_TYPE (TdadControl, tdad_control, G_TYPE_OBJECT)

enum {
  CHANGED,
  STARTED,
  AGENT_STARTED,
  BILLED,
  TESTS_FINISHED,
  STEP_FINISHED,
  AUTOPILOT_FINISHED,
  FAILED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

TdadRunning
tdad_control_get_running (TdadControl *self)
{
  return self->running;
}

TdadLiveQueue *
tdad_control_get_queue (TdadControl *self)
{
  return self->live_queue;
}

TdadFeeds *
tdad_control_get_feeds (TdadControl *self)
{
  return self->feeds;
}

gboolean
tdad_control_is_attached (TdadControl *self)
{
  return self->client != NULL;
}

gboolean
tdad_control_is_busy (TdadControl *self)
{
  return self->cancel != NULL;
}

gboolean
tdad_control_is_stopping (TdadControl *self)
{
  return self->is_stopping_other || g_cancellable_is_cancelled (self->cancel);
}

/* A run that only waits for the user has no reason to keep the computer awake. */
static void
hold_off_suspend (TdadControl *self)
{
  GtkApplication *application = GTK_APPLICATION (g_application_get_default ());
  gboolean is_working = self->running != TDAD_RUNNING_NOTHING
                        && !tdad_queue_is_idle (tdad_live_queue_get (self->live_queue));

  if (is_working == self->is_working)
    return;
  self->is_working = is_working;
  if (is_working)
    self->inhibitor = gtk_application_inhibit (application, NULL, GTK_APPLICATION_INHIBIT_SUSPEND,
                                               _("Agents or tests are running"));
  else if (self->inhibitor)
    gtk_application_uninhibit (application, self->inhibitor);
}

static void
set_running (TdadControl *self, TdadRunning running)
{
  if (self->running != running) {
    self->running = running;
    self->is_stopping_other = FALSE;
    hold_off_suspend (self);
    g_signal_emit (self, signals[CHANGED], 0);
  }
}

static gboolean
can_begin (TdadControl *self)
{
  return !tdad_control_is_busy (self) && !self->client;
}

static void
begin (TdadControl *self, TdadRunning running)
{
  self->cancel = g_cancellable_new ();
  set_running (self, running);
  g_signal_emit (self, signals[STARTED], 0);
}

static void
end (TdadControl *self)
{
  /* A status read before now would take our own Auto-Pilot for someone else's. */
  tdad_live_status_refresh (self->live_status);
  g_clear_object (&self->cancel);
  set_running (self, TDAD_RUNNING_NOTHING);
}

static void
on_test_output (GBytes *bytes, gpointer self)
{
  tdad_feed_add_lines (tdad_feeds_get_tests (TDAD_CONTROL (self)->feeds), bytes);
}

/* @runs and @error are both NULL if they were cancelled. */
static void
remark_on_tests (TdadControl *self, GPtrArray *runs, const GError *error)
{
  TdadFeed *feed = tdad_feeds_get_tests (self->feeds);

  for (guint i = 0; runs && i < runs->len; i++) {
    const TdadFeatureRun *run = runs->pdata[i];

    tdad_feed_add_remark (feed, run->feature->title, run->verdict->reason);
  }
  if (!runs)
    tdad_feed_add_remark (feed, error ? _("Tests Cannot Run") : _("Cancelled"),
                          error ? error->message : "");
}

static void
on_tests_finished (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (TdadControl) self = data;
  g_autoptr (GError) error = NULL;
  GPtrArray *runs = tdad_test_run_finish (result, &error);

  remark_on_tests (self, runs, tdad_control_is_stopping (self) ? NULL : error);
  if (runs || tdad_control_is_stopping (self))
    g_signal_emit (self, signals[TESTS_FINISHED], 0, runs);
  else
    g_signal_emit (self, signals[FAILED], 0, _("Tests Cannot Run"), error->message);
  end (self);
}

void
tdad_control_run_tests (TdadControl *self, TdadProject *project, GPtrArray *features)
{
  if (!can_begin (self))
    return;
  tdad_feeds_renew (self->feeds, FALSE);
  begin (self, TDAD_RUNNING_TESTS);
  tdad_test_run_async (project, features, on_test_output, self->cancel, on_tests_finished,
                       g_object_ref (self));
}

static void
on_agent_started (TdadControl *self, TdadAgentTerminal *terminal)
{
  const TdadAgentInfo *info = tdad_agent_terminal_get_info (terminal);
  TdadFeed *feed = tdad_feeds_obtain (self->feeds, info->key);
  g_autofree char *task = tdad_agent_info_dup_task (info);

  /* In an Auto-Pilot run, the progress line has named the task already. */
  if (!self->client)
    tdad_feed_add_remark (feed, task, "");
  tdad_feed_attach (feed, terminal);
  g_signal_emit (self, signals[AGENT_STARTED], 0, terminal);
}

/* Passes the agent on, so that it is released on the main thread. */
static gpointer
record_step (const TdadBackgroundCall *call, GError **error)
{
  TdadAgent *agent = (TdadAgent *)call->constant;

  tdad_task_record (tdad_agent_get_task (agent), tdad_agent_get_answer (agent));
  return agent;
}

static void
on_step_finished (TdadControl *self)
{
  g_autoptr (TdadAgent) agent = g_steal_pointer (&self->agent);

  tdad_background_call_start (NULL, &(TdadBackgroundCall){ .work = record_step,
                                                           .free_result = g_object_unref,
                                                           .constant = g_object_ref (agent) });
  g_signal_emit (self, signals[STEP_FINISHED], 0, agent);
  end (self);
}

typedef struct {
  TdadTask *task;
  TdadPreset *preset; /* NULL with an error */
} Assignment;

static void
free_assignment (gpointer data)
{
  Assignment *assignment = data;

  tdad_task_unref (assignment->task);
  g_clear_pointer (&assignment->preset, tdad_preset_free);
  g_free (assignment);
}

/* Takes @task, which may be NULL. */
static Assignment *
find_agent_for (TdadTask *task, const TdadBackgroundCall *call, GError **error)
{
  if (!task)
    return NULL;

  g_autoptr (TdadProject) project = tdad_project_load (task->root);
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (TdadSandboxPolicy) policy = NULL;
  TdadAgentChoice choice = { .id = call->name, .interactive = TRUE };
  Assignment assignment = { task, NULL };

  if (tdad_sandbox_policy_choose (project, &(TdadSandboxChoice){ .agent = call->name }, &policy,
                                  notices, error)) {
    G_GNUC_UNUSED g_autoptr (TdadConfinementScope) confined
        = tdad_confinement_enter (tdad_sandbox_policy_get_confinement (policy));

    assignment.preset = tdad_preset_choose_for_step (call->project, &choice, task->step, error);
    if (assignment.preset)
      tdad_task_confine (task, (const char *const *)assignment.preset->argv, error);
  }
  return g_memdup2 (&assignment, sizeof assignment);
}

static gpointer
assign_step (const TdadBackgroundCall *call, GError **error)
{
  return find_agent_for (tdad_manual_step_assign (call->project, call->node, call->option, error),
                         call, error);
}

static void
on_step_assigned (gpointer owner, TdadBackgroundCall *call)
{
  TdadControl *self = owner;
  const Assignment *assignment = call->result;

  if (!call->error && !tdad_control_is_stopping (self))
    self->agent = tdad_agent_start (assignment->preset, assignment->task,
                                    call->project->config->agent_timeout_seconds, &call->error);
  if (call->error)
    g_signal_emit (self, signals[FAILED], 0, _("The Agent Cannot Start"), call->error->message);
  if (!self->agent) {
    end (self);
    return;
  }
  g_signal_connect_object (self->agent, "finished", G_CALLBACK (on_step_finished), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  on_agent_started (self, tdad_agent_obtain_terminal (self->agent));
  if (assignment->preset->billing)
    g_signal_emit (self, signals[BILLED], 0, assignment->task->feature_key,
                   assignment->preset->billing);
}

void
tdad_control_send_step (TdadControl *self, TdadProject *project, const TdadNode *feature,
                        TdadStep step, const char *agent_id)
{
  if (!can_begin (self))
    return;
  begin (self, TDAD_RUNNING_AGENT);
  tdad_background_call_start (self, &(TdadBackgroundCall){ .work = assign_step,
                                                           .done = on_step_assigned,
                                                           .free_result = free_assignment,
                                                           .project = project,
                                                           .node = feature,
                                                           .name = agent_id,
                                                           .option = step });
}

/* Runs after any queued writes and reloads the project, so that it sees a setting that has just
 * been changed. */
static gpointer
assign_kickoff (const TdadBackgroundCall *call, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (call->project->root);
  g_autoptr (JsonObject) brief = tdad_json_parse (call->text, NULL);

  return find_agent_for (tdad_kickoff_assign (project, call->option, brief, error), call, error);
}

void
tdad_control_send_kickoff (TdadControl *self, TdadProject *project, TdadKickoffStep step,
                           const char *brief, const char *agent_id)
{
  if (!can_begin (self))
    return;
  begin (self, TDAD_RUNNING_AGENT);
  tdad_background_call_start (self, &(TdadBackgroundCall){ .work = assign_kickoff,
                                                           .done = on_step_assigned,
                                                           .free_result = free_assignment,
                                                           .is_in_turn = TRUE,
                                                           .project = project,
                                                           .name = agent_id,
                                                           .text = brief,
                                                           .option = step });
}

static void
on_autopilot_test_output (TdadControl *self, const char *feature_key, GBytes *bytes)
{
  tdad_feed_add_lines (*feature_key ? tdad_feeds_obtain (self->feeds, feature_key)
                                    : tdad_feeds_get_tests (self->feeds),
                       bytes);
}

static void
on_progress (TdadControl *self, const char *feature_key, const char *line)
{
  const char *key = feature_key ? feature_key : "";
  const TdadNode *feature
      = self->project ? tdad_graph_get_feature (self->project->graph, key) : NULL;
  g_autofree char *title = feature ? tdad_wording_dup_title (feature) : g_strdup (key);
  g_autofree char *sentence = tdad_wording_dup_capitalized (line);

  tdad_feed_add_remark (tdad_feeds_get_progress (self->feeds), title, line);
  if (feature_key)
    tdad_feed_add_remark (tdad_feeds_obtain (self->feeds, feature_key), sentence, "");
}

static void
drop_client (TdadControl *self)
{
  g_clear_object (&self->client);
  tdad_live_queue_set_client (self->live_queue, NULL);
}

static void
on_run_ended (TdadControl *control, const TdadSummary *summary, const GError *error)
{
  g_autoptr (TdadControl) self = g_object_ref (control);
  gboolean has_vanished = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED);

  if (summary) {
    g_signal_emit (self, signals[AUTOPILOT_FINISHED], 0, summary);
  } else if (self->running == TDAD_RUNNING_ELSEWHERE) {
    self->is_refused = !has_vanished;
    on_progress (self, NULL, error->message);
  } else if (!tdad_control_is_stopping (self)) {
    on_progress (self, NULL, error->message);
    g_signal_emit (self, signals[FAILED], 0,
                   has_vanished ? _("Auto-Pilot Ended Unexpectedly")
                                : _("Auto-Pilot Cannot Start"),
                   error->message);
  }
  drop_client (self);
  end (self);
}

/* Takes @client. */
static void
follow (TdadControl *self, TdadClient *client)
{
  self->client = client;
  tdad_feeds_renew (self->feeds, TRUE);
  g_signal_connect_object (client, "agent-started", G_CALLBACK (on_agent_started), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (client, "test-output", G_CALLBACK (on_autopilot_test_output), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (client, "progress", G_CALLBACK (on_progress), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (client, "ended", G_CALLBACK (on_run_ended), self, G_CONNECT_SWAPPED);
  tdad_live_queue_set_client (self->live_queue, client);
}

void
tdad_control_run_autopilot (TdadControl *self, const char *root,
                            const TdadAutopilotOptions *options)
{
  if (!can_begin (self))
    return;
  follow (self, tdad_client_start (root, options, TDAD_RUN_DETACHED, AS_WINDOW));
  begin (self, TDAD_RUNNING_AUTOPILOT);
}

/* An agent that plans the features holds the run lock too, but has no engine to attach to. */
static void
on_status_loaded (TdadControl *self, TdadStatus *status)
{
  g_clear_pointer (&self->project, tdad_project_unref);
  self->project = tdad_project_ref (status->project);
  if (!can_begin (self))
    return;
  self->is_refused &= status->autopilot_is_running;

  TdadClient *client = status->autopilot_is_running && !self->is_refused
                           ? tdad_client_attach (self->project->root, AS_WINDOW, NULL)
                           : NULL;
  if (client)
    follow (self, client);
  set_running (self, status->autopilot_is_running ? TDAD_RUNNING_ELSEWHERE : TDAD_RUNNING_NOTHING);
  if (client)
    g_signal_emit (self, signals[STARTED], 0);
}

void
tdad_control_leave (TdadControl *self)
{
  g_signal_handlers_disconnect_by_data (self->live_status, self);
  drop_client (self);
}

void
tdad_control_stop (TdadControl *self)
{
  if (tdad_control_is_busy (self) && !tdad_control_is_stopping (self)) {
    g_cancellable_cancel (self->cancel);
    if (self->agent)
      tdad_agent_stop (self->agent);
    if (self->client)
      tdad_client_stop (self->client);
    g_signal_emit (self, signals[CHANGED], 0);
  }
}

static gpointer
stop_other (const TdadBackgroundCall *call, GError **error)
{
  tdad_request_stop (call->root, error);
  return NULL;
}

static void
on_other_stopped (gpointer owner, TdadBackgroundCall *call)
{
  TdadControl *self = owner;

  tdad_live_status_refresh (self->live_status);
  if (call->error && self->is_stopping_other) {
    self->is_stopping_other = FALSE;
    g_signal_emit (self, signals[CHANGED], 0);
    g_signal_emit (self, signals[FAILED], 0, _("Auto-Pilot Was Not Stopped"),
                   call->error->message);
  }
}

void
tdad_control_stop_autopilot (TdadControl *self)
{
  if (self->running == TDAD_RUNNING_AUTOPILOT)
    tdad_control_stop (self);
  if (self->running != TDAD_RUNNING_ELSEWHERE || self->is_stopping_other)
    return;
  self->is_stopping_other = TRUE;
  tdad_background_call_start (self, &(TdadBackgroundCall){ .work = stop_other,
                                                           .done = on_other_stopped,
                                                           .root = self->project->root });
  g_signal_emit (self, signals[CHANGED], 0);
}

/* A revert or a re-plan has one job and no queue, so stopping its job stops the whole run. */
void
tdad_control_stop_job (TdadControl *self, const char *key)
{
  if (tdad_live_queue_get (self->live_queue))
    tdad_live_queue_steer (self->live_queue, &(TdadSteer){ TDAD_STEER_STOP_JOB, .key = key });
  else if (self->running == TDAD_RUNNING_AGENT)
    tdad_control_stop (self);
  else
    tdad_control_stop_autopilot (self);
}

static gpointer
record_message (const TdadBackgroundCall *call, GError **error)
{
  tdad_history_add_event (
      call->root, &(TdadHistoryEvent){ TDAD_HISTORY_MESSAGE, call->name, .text = call->text });
  return NULL;
}

gboolean
tdad_control_say (TdadControl *self, const char *text)
{
  if (!self->agent || !tdad_agent_say (self->agent, text))
    return FALSE;

  const TdadTask *task = tdad_agent_get_task (self->agent);
  tdad_background_call_start (NULL, &(TdadBackgroundCall){ .work = record_message,
                                                           .root = task->home,
                                                           .name = task->feature_key,
                                                           .text = text });
  return TRUE;
}

static void
tdad_control_finalize (GObject *object)
{
  TdadControl *self = TDAD_CONTROL (object);

  self->running = TDAD_RUNNING_NOTHING;
  hold_off_suspend (self);
  g_clear_object (&self->client);
  g_clear_object (&self->cancel);
  g_object_unref (self->live_queue);
  g_object_unref (self->live_status);
  g_object_unref (self->feeds);
  g_clear_pointer (&self->project, tdad_project_unref);
  G_OBJECT_CLASS (tdad_control_parent_class)->finalize (object);
}

static guint
add_signal (const char *name, guint n_parameters, GType first, GType second)
{
  return g_signal_new (name, TDAD_TYPE_CONTROL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                       n_parameters, first, second);
}

static void
tdad_control_class_init (TdadControlClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_control_finalize;
  signals[CHANGED] = add_signal ("changed", 0, 0, 0);
  signals[STARTED] = add_signal ("started", 0, 0, 0);
  signals[AGENT_STARTED] = add_signal ("agent-started", 1, TDAD_TYPE_AGENT_TERMINAL, 0);
  signals[BILLED] = add_signal ("billed", 2, G_TYPE_STRING, G_TYPE_STRING);
  signals[TESTS_FINISHED] = add_signal ("tests-finished", 1, G_TYPE_POINTER, 0);
  signals[STEP_FINISHED] = add_signal ("step-finished", 1, TDAD_TYPE_AGENT, 0);
  signals[AUTOPILOT_FINISHED] = add_signal ("autopilot-finished", 1, G_TYPE_POINTER, 0);
  signals[FAILED] = add_signal ("failed", 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void
tdad_control_init (TdadControl *self)
{
}

TdadControl *
tdad_control_new (TdadLiveStatus *live_status)
{
  TdadControl *self = g_object_new (TDAD_TYPE_CONTROL, NULL);

  self->live_status = g_object_ref (live_status);
  self->live_queue = tdad_live_queue_new ();
  self->feeds = tdad_feeds_new ();
  g_signal_connect_object (self->live_queue, "changed", G_CALLBACK (hold_off_suspend), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (live_status, "loaded", G_CALLBACK (on_status_loaded), self,
                           G_CONNECT_SWAPPED);
  return self;
}
