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
                                                                   : _("fixing the plan"),
                         tdad_agent_get_label (agent));

  listener->progress (listener->data, NULL, line);
  listener->agent_started (listener->data, agent);
}

static void
relay_all (GPtrArray *notices, const TdadListener *listener)
{
  for (guint i = 0; i < notices->len; i++)
    tdad_listener_relay_progress (listener, NULL, notices->pdata[i]);
  g_ptr_array_set_size (notices, 0);
}

static int
draft (TdadDrafting *drafting, const TdadListener *listener, GCancellable *cancel, GError **error)
{
  g_autoptr (TdadAnswer) answer = NULL;

  while (tdad_drafting_advance (drafting, answer, cancel, error)) {
    if (drafting->task == NULL)
      return (int)drafting->n_features;
    if (drafting->faults != NULL)
      tdad_listener_relay_progress (listener, NULL, drafting->faults);
    if (answer == NULL && drafting->preset->billing != NULL)
      tdad_listener_relay_progress (listener, NULL, drafting->preset->billing);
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

int
tdad_blueprint_run (const char *root, const char *spec_file, const TdadSandboxChoice *choice,
                    const TdadListener *listener, GCancellable *cancel, GError **error)
{
  g_autoptr (TdadDrafting) drafting = tdad_drafting_new (root, spec_file, choice->agent);
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (TdadSandboxPolicy) policy = NULL;
  g_autoptr (TdadProject) project
      = tdad_drafting_set_up (drafting, cancel, error) ? tdad_project_load (root) : NULL;

  if (project == NULL || !tdad_sandbox_policy_choose (project, choice, &policy, notices, error))
    return -1;
  relay_all (notices, listener);

  G_GNUC_UNUSED g_autoptr (TdadConfinementScope) confined
      = tdad_confinement_enter (tdad_sandbox_policy_get_confinement (policy));
  int n_features = draft (drafting, listener, cancel, error);
  if (policy != NULL)
    tdad_sandbox_policy_take_hints (policy, notices);
  if (n_features >= 0)
    tdad_withheld_mention (root, NULL, notices);
  relay_all (notices, listener);
  return n_features;
}
