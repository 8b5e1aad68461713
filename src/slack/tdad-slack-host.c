#include "slack/tdad-slack-host.h"

#include "base/tdad-error.h"
#include "graph/tdad-lookup.h"
#include "status/tdad-readiness.h"
#include <glib/gi18n.h>

typedef struct {
  const TdadSlackHost *host;
  gpointer host_data;
  const char *root;
  TdadSlackPublisher *publisher;
} FollowUp;

static gboolean
check_start (const FollowUp *self, const TdadStatus *status, GError **error)
{
  /* The live status may take seconds to notice that another process has released the lock. */
  if (!status->autopilot_is_running)
    tdad_slack_publisher_close_run (self->publisher, FALSE);
  if (tdad_slack_publisher_get_run (self->publisher) != NULL || status->autopilot_is_running)
    return tdad_fail_cannot_run (error, "%s", _("Not started: something is running already."));
  return self->host->check (self->host_data, status->project, error);
}

static const char *
get_steps_label (const TdadAutopilotOptions *options)
{
  const gboolean *skips = options->skip_step;

  if (options->only_lands)
    return _("Land");
  if (!skips[TDAD_STEP_BDD])
    return skips[TDAD_STEP_FIX] ? _("Write Specs") : _("All Steps");
  return skips[TDAD_STEP_FIX] ? _("Write Tests") : _("Run + Fix");
}

static void
announce (const FollowUp *self, TdadSlackOutcome *outcome, const char *what)
{
  g_autofree char *scope = outcome->node->parent != NULL
                               ? tdad_slack_scene_dup_title (outcome->scene, outcome->node)
                               : g_strdup (_("Everything"));
  g_autofree char *title = g_strdup_printf ("%s: %s", what, scope);

  if (outcome->notice == NULL)
    outcome->notice = g_strdup_printf (_("Started “%s”. Follow it in the Messages tab."), title);
  tdad_slack_publisher_open_run (self->publisher, title, TRUE);
}

static void
run_autopilot (const FollowUp *self, TdadSlackOutcome *outcome)
{
  g_autofree char *target = tdad_node_dup_target (outcome->node);
  const char *targets[] = { outcome->node->parent != NULL ? target : NULL, NULL };
  TdadAutopilotOptions options = outcome->options;

  options.targets = options.only_lands ? NULL : targets;
  announce (self, outcome, get_steps_label (&options));
  self->host->run_autopilot (self->host_data, self->root, &options);
}

static void
run_tests (const FollowUp *self, TdadSlackOutcome *outcome)
{
  g_autoptr (GPtrArray) features
      = tdad_list_runnable (outcome->scene->status, outcome->node, FALSE);

  if (features->len == 0) {
    tdad_fail_invalid (&outcome->error, "%s", _("Not started: there are no tests to run yet."));
    return;
  }
  announce (self, outcome, _("Run Tests"));
  self->host->run_tests (self->host_data, outcome->scene->status->project, features);
}

static void
stop (const FollowUp *self, TdadSlackOutcome *outcome)
{
  const TdadSlackRun *run = tdad_slack_publisher_get_run (self->publisher);

  if (run == NULL || !g_str_equal (run->id, outcome->scene->run_id)) {
    tdad_slack_fail_outdated (&outcome->error);
    return;
  }
  outcome->notice = g_strdup (_("Stopping…"));
  self->host->stop (self->host_data);
}

void
tdad_slack_host_follow_up (const TdadSlackHost *host, gpointer host_data, const char *root,
                           TdadSlackPublisher *publisher, TdadSlackOutcome *outcome)
{
  const FollowUp *self = &(FollowUp){ host, host_data, root, publisher };

  if (outcome->follow_up == TDAD_SLACK_DO_STOP)
    stop (self, outcome);
  else if (outcome->follow_up == TDAD_SLACK_DO_NOTHING
           || !check_start (self, outcome->scene->status, &outcome->error))
    return;
  else if (outcome->follow_up == TDAD_SLACK_DO_TESTS)
    run_tests (self, outcome);
  else
    run_autopilot (self, outcome);
}
