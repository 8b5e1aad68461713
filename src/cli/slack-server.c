/* tdad-slack ROOT USERS [screenshots], which `tdad slack` becomes. */

#include "base/tdad-error.h"
#include "cli/tdad-cli.h"
#include "cli/tdad-live-output.h"
#include "process/tdad-program.h"
#include "proof/tdad-test-run.h"
#include "service/tdad-client.h"
#include "slack/tdad-slack.h"

typedef struct {
  TdadSlack *slack;
  GCancellable *quit;
  GCancellable *running; /* NULL while nothing is */
  TdadClient *client;    /* while Auto-Pilot is */
  char *last_news;
} Server;

static gboolean
check (gpointer data, const TdadProject *project, GError **error)
{
  const Server *self = data;

  return !g_cancellable_is_cancelled (self->quit)
         || tdad_fail_cannot_run (error, "%s", _("Not started: TDAD is quitting."));
}

static void
end_run (Server *self, const GError *error)
{
  if (error != NULL && !g_cancellable_is_cancelled (self->running)) {
    tdad_console_print (stderr, TDAD_INK_AMBER, "%s\n", error->message);
    tdad_slack_run_take_failure (tdad_slack_get_run (self->slack), error->message);
  }
  g_clear_object (&self->running);
  tdad_slack_end_run (self->slack);
}

static void
on_autopilot_ended (Server *self, const TdadSummary *summary, const GError *error)
{
  if (summary != NULL)
    tdad_slack_run_take_summary (tdad_slack_get_run (self->slack), summary);
  end_run (self, error);
  g_clear_object (&self->client);
}

static void
run_autopilot (gpointer data, const char *root, const TdadAutopilotOptions *options)
{
  Server *self = data;

  self->running = g_cancellable_new ();
  self->client = tdad_client_start (root, options, TDAD_RUN_TIED, TDAD_FOLLOW_PROGRESS);
  tdad_cli_follow (self->client);
  g_signal_connect_swapped (self->client, "ended", G_CALLBACK (on_autopilot_ended), self);
  g_signal_connect_object (self->running, "cancelled", G_CALLBACK (tdad_client_stop), self->client,
                           G_CONNECT_SWAPPED);
}

static void
on_tests_finished (GObject *source, GAsyncResult *result, gpointer data)
{
  Server *self = data;
  g_autoptr (GError) error = NULL;
  GPtrArray *runs = tdad_test_run_finish (result, &error);

  tdad_slack_run_take_tests (tdad_slack_get_run (self->slack), runs);
  end_run (self, error);
}

static void
ignore_output (GBytes *bytes, gpointer data)
{
}

static void
run_tests (gpointer data, TdadProject *project, GPtrArray *features)
{
  Server *self = data;

  self->running = g_cancellable_new ();
  tdad_test_run_async (project, features, ignore_output, self->running, on_tests_finished, self);
}

static void
stop (gpointer data)
{
  g_cancellable_cancel (((Server *)data)->running);
}

static const TdadSlackHost host = { check, run_autopilot, run_tests, stop };

/* During an outage the same line arrives again and again, and is printed only once. */
static void
on_news (Server *self, const char *line)
{
  gboolean has_failed = tdad_slack_get_state (self->slack) == TDAD_SLACK_FAILED;

  if (g_strcmp0 (line, self->last_news) != 0)
    tdad_console_print (stderr, has_failed ? TDAD_INK_RED : TDAD_INK_PLAIN, "tdad: %s\n", line);
  g_free (self->last_news);
  self->last_news = g_strdup (line);
}

static gboolean
is_serving (const Server *self)
{
  return !g_cancellable_is_cancelled (self->quit)
         && tdad_slack_get_state (self->slack) != TDAD_SLACK_FAILED;
}

static void
stop_slack (TdadSlack *slack)
{
  g_autoptr (GAsyncResult) stopped = NULL;

  tdad_slack_stop_async (slack, tdad_cli_keep_result, &stopped);
  while (stopped == NULL)
    g_main_context_iteration (NULL, TRUE);
}

/* A run continues after Slack has revoked the token. Only Ctrl+C stops it. */
static TdadExit
serve (const char *root, TdadSlackSetup *setup, GError **error)
{
  g_autoptr (TdadLiveStatus) live_status = tdad_live_status_new (root);
  Server self = { .quit = tdad_cli_cancel_on_signal () };
  g_autoptr (TdadSlack) slack = tdad_slack_start (setup, root, live_status, &host, &self, error);

  if (slack == NULL)
    return TDAD_EXIT_CANNOT_RUN;
  self.slack = slack;
  g_signal_connect_swapped (slack, "news", G_CALLBACK (on_news), &self);
  g_signal_connect_swapped (self.quit, "cancelled", G_CALLBACK (stop), &self);
  while (is_serving (&self)
         || (self.running != NULL && tdad_slack_get_state (slack) != TDAD_SLACK_FAILED))
    g_main_context_iteration (NULL, TRUE);
  stop_slack (slack);
  while (self.running != NULL)
    g_main_context_iteration (NULL, TRUE);
  g_free (self.last_news);
  return tdad_slack_get_state (slack) == TDAD_SLACK_FAILED ? TDAD_EXIT_CANNOT_RUN : TDAD_EXIT_DONE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadSlackSetup) setup = NULL;

  tdad_program_init ();
  if (argc < 3)
    tdad_fail_invalid (&error, _("usage: %s %s"), "tdad slack", "--user ID…");
  else
    setup = tdad_slack_setup_load (argv[2], argc > 3, &error);

  TdadExit status = setup != NULL ? serve (argv[1], setup, &error) : TDAD_EXIT_INVALID;
  if (error != NULL)
    tdad_console_print (stderr, TDAD_INK_RED, "tdad: %s\n", error->message);
  return status;
}
