#include "base/tdad-error.h"
#include "cli/tdad-autopilot-run.h"
#include "cli/tdad-live-output.h"
#include "cli/tdad-terminal-view.h"
#include <glib-unix.h>

static gboolean verbose;

static const GOptionEntry options[] = {
  { "verbose", 'v', 0, G_OPTION_ARG_NONE, &verbose, N_("Show the output of agents and tests"),
    NULL },
  G_OPTION_ENTRY_NULL,
};

typedef struct {
  TdadClient *client;
  const char *key;        /* NULL for the whole run */
  TdadTerminalView *view; /* the same */
  TdadCliEnd end;
  gboolean is_left;
  gboolean is_unknown; /* the run does not have that feature */
} Watch;

static gboolean
on_signal (gpointer data)
{
  ((Watch *)data)->is_left = TRUE;
  return G_SOURCE_CONTINUE;
}

static void
on_agent_started (Watch *self, TdadAgentTerminal *terminal)
{
  if (g_str_equal (tdad_agent_terminal_get_info (terminal)->key, self->key))
    tdad_terminal_view_show (self->view, terminal);
}

static void
on_progress (Watch *self, const char *key, const char *line)
{
  if (g_strcmp0 (key, self->key) == 0)
    tdad_terminal_view_remark (self->view, line);
}

/* The queue arrives after all that happened before it changed. */
static gboolean
has_feature_ended (Watch *self)
{
  const TdadQueue *queue = self->key != NULL ? tdad_client_get_queue (self->client) : NULL;
  const TdadQueueItem *item = queue != NULL ? tdad_queue_find (queue, self->key) : NULL;

  self->is_unknown = queue != NULL && item == NULL;
  return self->is_unknown
         || (item != NULL && item->status != TDAD_ITEM_PENDING && item->status != TDAD_ITEM_RUNNING
             && !tdad_terminal_view_is_live (self->view));
}

static void
wait_for_end (Watch *self)
{
  guint interrupt_id = g_unix_signal_add (SIGINT, on_signal, self);
  guint terminate_id = g_unix_signal_add (SIGTERM, on_signal, self);

  tdad_cli_end_await (&self->end, self->client);
  while (!self->end.has_come && !self->is_left && !has_feature_ended (self))
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (interrupt_id);
  g_source_remove (terminate_id);
}

static TdadExit
report (Watch *self, const char *root, GError **error)
{
  if (self->is_unknown) {
    tdad_fail_invalid (error, _("“%s” is not part of this run"), self->key);
    return TDAD_EXIT_INVALID;
  }
  if (self->end.has_come && (self->key == NULL || self->end.error != NULL))
    return tdad_cli_end_report (&self->end, root, &(TdadAutopilotOptions){ 0 }, error);
  if (self->is_left)
    tdad_console_print (stderr, TDAD_INK_DIM, "\n%s\n",
                        _("Auto-Pilot keeps running. `tdad stop` ends it."));
  return TDAD_EXIT_DONE;
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadProject) project = arguments[0] != NULL ? tdad_project_load (root) : NULL;
  const TdadNode *feature
      = project != NULL ? tdad_project_find_feature (project, arguments[0], error) : NULL;

  if (project != NULL && feature == NULL)
    return TDAD_EXIT_INVALID;

  g_autoptr (TdadClient) client = tdad_client_attach (
      root, verbose || feature != NULL ? TDAD_FOLLOW_OUTPUT : TDAD_FOLLOW_PROGRESS, error);
  Watch self = { .client = client };
  if (client == NULL)
    return TDAD_EXIT_CANNOT_RUN;
  if (feature == NULL) {
    tdad_cli_follow (client);
  } else {
    self.key = feature->key;
    self.view = tdad_terminal_view_new ();
    g_signal_connect_swapped (client, "agent-started", G_CALLBACK (on_agent_started), &self);
    g_signal_connect_swapped (client, "progress", G_CALLBACK (on_progress), &self);
  }
  wait_for_end (&self);
  g_clear_pointer (&self.view, tdad_terminal_view_free);
  return report (&self, root, error);
}

const TdadCliCommand tdad_cli_watch = {
  .name = "watch",
  .arguments = "[FEATURE]",
  .summary = N_("Follow the running Auto-Pilot, or one of its agents"),
  .max_arguments = 1,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
