#include "ui/model/tdad-slack-link.h"
#include "base/tdad-error.h"
#include "setup/tdad-trust.h"
#include "slack/tdad-slack.h"
#include "ui/model/tdad-background-call.h"
#include "ui/model/tdad-window-state.h"
#include <glib/gi18n.h>

/* How often to try again while another window is connected to the Slack app. */
#define RETRY_SECONDS 2

struct _TdadSlackLink {
  GObject parent_instance;
  char *root;
  TdadLiveStatus *live_status;
  TdadControl *control;
  GSettings *settings;
  TdadSlackSetup *setup;
  TdadSlack *slack;
  char *news;
  gboolean is_outdated; /* the settings have changed */
  gboolean is_waiting;  /* for the keyring, or for the last connection to end */
  guint retry_id;
};

G_DEFINE_FINAL_TYPE (TdadSlackLink, tdad_slack_link, G_TYPE_OBJECT)

enum { CHANGED, FAILED, N_SIGNALS };
static guint signals[N_SIGNALS];

static void follow_settings (TdadSlackLink *self);

static gboolean
check (gpointer control, const TdadProject *project, GError **error)
{
  if (tdad_control_is_busy (control))
    return tdad_fail_cannot_run (error, "%s", _("Not started: something is running already."));
  return tdad_trust_check (project) == TDAD_TRUST_GRANTED
         || tdad_fail_cannot_run (error, "%s",
                                  _("Not started: the project’s commands have changed. Start a "
                                    "run in TDAD’s window, and trust the new commands there."));
}

static void
run_autopilot (gpointer control, const char *root, const TdadAutopilotOptions *options)
{
  tdad_control_run_autopilot (control, root, options);
}

static void
run_tests (gpointer control, TdadProject *project, GPtrArray *features)
{
  tdad_control_run_tests (control, project, features);
}

static void
stop (gpointer control)
{
  tdad_control_stop (control);
}

static const TdadSlackHost host = { check, run_autopilot, run_tests, stop };

static TdadSlackRun *
get_run (TdadSlackLink *self)
{
  return self->slack ? tdad_slack_get_run (self->slack) : NULL;
}

static void
on_control_changed (TdadSlackLink *self)
{
  if (self->slack && tdad_control_get_running (self->control) == TDAD_RUNNING_AUTOPILOT)
    tdad_slack_begin_run (self->slack);
  else if (self->slack && !tdad_control_is_busy (self->control))
    tdad_slack_end_run (self->slack);
}

static void
on_autopilot_finished (TdadSlackLink *self, const TdadSummary *summary)
{
  tdad_slack_run_take_summary (get_run (self), summary);
}

static void
on_tests_finished (TdadSlackLink *self, GPtrArray *runs)
{
  tdad_slack_run_take_tests (get_run (self), runs);
}

static void
on_run_failed (TdadSlackLink *self, const char *heading, const char *message)
{
  tdad_slack_run_take_failure (get_run (self), message);
}

static void
set_news (TdadSlackLink *self, const char *news)
{
  g_free (self->news);
  self->news = g_strdup (news);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
fail (TdadSlackLink *self, const char *message)
{
  set_news (self, message);
  if (!g_signal_has_handler_pending (self, signals[CHANGED], 0, FALSE))
    g_signal_emit (self, signals[FAILED], 0, _("Slack Is Not Connected"), message);
}

static void
on_stopped (GObject *slack, GAsyncResult *result, gpointer data)
{
  g_autoptr (TdadSlackLink) self = data;

  if (self) {
    self->is_waiting = FALSE;
    follow_settings (self);
  }
  g_application_release (g_application_get_default ());
}

/* @then is NULL, or a reference to @self. */
static void
stop_slack (TdadSlackLink *self, TdadSlackLink *then)
{
  g_autoptr (TdadSlack) slack = g_steal_pointer (&self->slack);

  self->is_waiting = TRUE;
  g_application_hold (g_application_get_default ());
  tdad_slack_stop_async (slack, on_stopped, then);
}

static void
on_news (TdadSlackLink *self, const char *line)
{
  if (tdad_slack_get_state (self->slack) != TDAD_SLACK_FAILED) {
    set_news (self, line);
    return;
  }
  stop_slack (self, g_object_ref (self));
  fail (self, line);
}

static gboolean
start_slack (gpointer data)
{
  TdadSlackLink *self = data;
  g_autoptr (GError) error = NULL;

  self->retry_id = 0;
  self->slack
      = tdad_slack_start (self->setup, self->root, self->live_status, &host, self->control, &error);
  if (self->slack) {
    g_signal_connect_object (self->slack, "news", G_CALLBACK (on_news), self, G_CONNECT_SWAPPED);
    set_news (self, _("Connecting…"));
    on_control_changed (self);
  } else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_BUSY)) {
    self->retry_id = g_timeout_add_seconds (RETRY_SECONDS, start_slack, self);
    set_news (self, error->message);
  } else {
    fail (self, error->message);
  }
  return G_SOURCE_REMOVE;
}

static gpointer
load_setup (const TdadBackgroundCall *call, GError **error)
{
  return tdad_slack_setup_load (call->text, call->option, error);
}

static void
on_setup_loaded (gpointer owner, TdadBackgroundCall *call)
{
  TdadSlackLink *self = owner;

  self->is_waiting = FALSE;
  if (self->is_outdated) {
    follow_settings (self);
  } else if (call->error) {
    fail (self, call->error->message);
  } else {
    self->setup = g_steal_pointer (&call->result);
    start_slack (self);
  }
}

static void
follow_settings (TdadSlackLink *self)
{
  if (self->is_waiting || !self->is_outdated)
    return;
  g_clear_handle_id (&self->retry_id, g_source_remove);
  g_clear_pointer (&self->setup, tdad_slack_setup_unref);
  if (self->slack) {
    stop_slack (self, g_object_ref (self));
    return;
  }
  self->is_outdated = FALSE;
  if (!tdad_slack_link_is_on (self))
    return;

  g_autofree char *users = g_settings_get_string (self->settings, TDAD_SLACK_USERS_KEY);
  self->is_waiting = TRUE;
  tdad_background_call_start (
      self, &(TdadBackgroundCall){
                .work = load_setup,
                .done = on_setup_loaded,
                .free_result = (GDestroyNotify)tdad_slack_setup_unref,
                .text = users,
                .option = g_settings_get_boolean (self->settings, TDAD_SLACK_SCREENSHOTS_KEY) });
}

static void
on_setting_changed (TdadSlackLink *self, const char *key)
{
  if (!g_str_has_prefix (key, "slack-"))
    return;
  self->is_outdated = TRUE;
  set_news (self, tdad_slack_link_is_on (self) ? _("Connecting…") : NULL);
  follow_settings (self);
}

GSettings *
tdad_slack_link_get_settings (TdadSlackLink *self)
{
  return self->settings;
}

gboolean
tdad_slack_link_is_on (TdadSlackLink *self)
{
  g_autofree char *served
      = self->settings ? g_settings_get_string (self->settings, TDAD_SLACK_PROJECT_KEY) : NULL;

  return g_strcmp0 (served, self->root) == 0;
}

const char *
tdad_slack_link_get_news (TdadSlackLink *self)
{
  return self->news;
}

TdadSlackLink *
tdad_slack_link_new (const char *root, TdadLiveStatus *live_status, TdadControl *control)
{
  const struct {
    const char *signal;
    GCallback handler;
  } reports[] = {
    { "changed", G_CALLBACK (on_control_changed) },
    { "autopilot-finished", G_CALLBACK (on_autopilot_finished) },
    { "tests-finished", G_CALLBACK (on_tests_finished) },
    { "failed", G_CALLBACK (on_run_failed) },
  };
  TdadSlackLink *self = g_object_new (TDAD_TYPE_SLACK_LINK, NULL);

  self->root = g_strdup (root);
  self->live_status = g_object_ref (live_status);
  self->control = g_object_ref (control);
  for (guint i = 0; i < G_N_ELEMENTS (reports); i++)
    g_signal_connect_object (control, reports[i].signal, reports[i].handler, self,
                             G_CONNECT_SWAPPED);
  self->settings = tdad_window_state_open ();
  if (self->settings) {
    g_signal_connect_object (self->settings, "changed", G_CALLBACK (on_setting_changed), self,
                             G_CONNECT_SWAPPED);
    on_setting_changed (self, TDAD_SLACK_PROJECT_KEY);
  }
  return self;
}

static void
tdad_slack_link_finalize (GObject *object)
{
  TdadSlackLink *self = TDAD_SLACK_LINK (object);

  if (self->slack)
    stop_slack (self, NULL);
  g_clear_handle_id (&self->retry_id, g_source_remove);
  g_clear_pointer (&self->setup, tdad_slack_setup_unref);
  g_clear_object (&self->settings);
  g_object_unref (self->control);
  g_object_unref (self->live_status);
  g_free (self->news);
  g_free (self->root);
  G_OBJECT_CLASS (tdad_slack_link_parent_class)->finalize (object);
}

static void
tdad_slack_link_class_init (TdadSlackLinkClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_slack_link_finalize;
  signals[CHANGED] = g_signal_new ("changed", TDAD_TYPE_SLACK_LINK, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  signals[FAILED] = g_signal_new ("failed", TDAD_TYPE_SLACK_LINK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void
tdad_slack_link_init (TdadSlackLink *self)
{
}
