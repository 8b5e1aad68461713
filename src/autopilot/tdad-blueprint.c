#include "autopilot/tdad-blueprint.h"

#include "agent/tdad-agent-run.h"
#include "autopilot/tdad-drafting.h"
#include "workspace/tdad-withheld.h"
#include <glib/gi18n.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadDrafting, tdad_drafting_free)

static void
on_agent_started (TdadAgent *agent, gpointer data)
{
  const TdadListener *listener = data;
  g_autofree char *line
      = g_strdup_printf ("%s · %s",
                         tdad_agent_get_task (agent)->attempt == 1 ? _("planning the features")
                                                                   : _("mending the plan"),
                         tdad_agent_get_label (agent));

  listener->progress (listener->data, NULL, line);
  listener->agent_started (listener->data, agent);
}

static void
mention_withheld (const char *root, const TdadListener *listener)
{
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);

  tdad_withheld_mention (root, NULL, notices);
  for (guint i = 0; i < notices->len; i++)
    tdad_listener_relay_progress (listener, NULL, notices->pdata[i]);
}

int
tdad_blueprint_run (const char *root, const char *spec_file, const char *agent,
                    const TdadListener *listener, GCancellable *cancel, GError **error)
{
  g_autoptr (TdadDrafting) drafting = tdad_drafting_new (root, spec_file, agent);
  g_autoptr (TdadAnswer) answer = NULL;

  while (tdad_drafting_advance (drafting, answer, cancel, error)) {
    if (drafting->task == NULL) {
      mention_withheld (root, listener);
      return (int)drafting->n_features;
    }
    if (drafting->faults != NULL)
      tdad_listener_relay_progress (listener, NULL, drafting->faults);
    g_clear_pointer (&answer, tdad_answer_free);
    answer = tdad_agent_run (&(TdadAgentRun){ drafting->preset, drafting->task,
                                              drafting->timeout_seconds, cancel, on_agent_started,
                                              (gpointer)listener },
                             error);
    if (answer == NULL)
      break;
  }
  return -1;
}
