#include "ui/model/tdad-start-offer.h"
#include "agent/tdad-allow-list.h"
#include "graph/tdad-lookup.h"
#include "project/tdad-config-text.h"
#include "sandbox/tdad-sandbox-policy.h"
#include "ui/model/tdad-wording.h"
#include <glib/gi18n.h>

static char *
dup_basis (const TdadConfig *config)
{
  static const char *const settings[]
      = { "agent.preset",       "agent.command",     "agent.protocol",
          "agent.model",        "agent.permissions", "autopilot.jobs",
          "autopilot.maxFixes", "autopilot.review",  "autopilot.steps" };
  GString *basis = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (settings); i++) {
    g_autofree char *text = tdad_config_dup_text (config, settings[i]);

    g_string_append_printf (basis, "%s\n", text);
  }
  g_string_append_printf (basis, "%f", config->budget_usd);
  return g_string_free (basis, FALSE);
}

static TdadPreset *
find_own_agent (const TdadProject *project, TdadStep step, GError **error)
{
  return tdad_preset_choose_for_step (project, &(TdadAgentChoice){ 0 }, step, error);
}

static char *
find_sandbox_fault (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadSandboxSupport) support = tdad_sandbox_support_probe (&error);
  g_autofree char *fault = support ? NULL : tdad_wording_dup_capitalized (error->message);

  return fault ? g_strdup_printf (_("%s Or switch the sandbox off for this run."), fault) : NULL;
}

TdadStartOffer *
tdad_start_offer_load (const TdadProject *project)
{
  const TdadConfig *config = project->config;
  TdadStartOffer *self = g_new0 (TdadStartOffer, 1);
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadPreset) own = find_own_agent (project, TDAD_STEP_FIX, &error);
  g_autoptr (TdadPreset) writer
      = config->agent_tests_preset ? find_own_agent (project, TDAD_STEP_TESTS, NULL) : NULL;
  g_auto (GStrv) allowed = tdad_allow_list_dup (project);

  self->presets = tdad_preset_list_available (project);
  if (!own && (config->agent_preset || config->agent_command))
    self->agent_problem = g_strdup (error->message);
  self->tests_agent = writer ? g_strdup (writer->label) : NULL;
  self->tests_billing = writer ? g_strdup (writer->billing) : NULL;
  self->allowed = g_strjoinv (", ", allowed);
  self->sandbox_off = tdad_sandbox_find_off_switch (project);
  self->sandbox_fault = self->sandbox_off ? NULL : find_sandbox_fault ();
  self->basis = dup_basis (config);
  self->defaults = tdad_autopilot_options_copy (&(TdadAutopilotOptions){
      .agent = own ? own->id : NULL,
      .model = own ? own->model : NULL,
      .permissions = config->agent_permissions,
      .jobs = config->jobs,
      .max_fixes = config->max_fixes,
      .review = (const char *const *)config->review,
      .budget_usd = config->budget_usd,
  });
  tdad_autopilot_options_choose_steps (self->defaults, (const char *const *)config->steps);
  return self;
}

void
tdad_start_offer_free (TdadStartOffer *self)
{
  g_ptr_array_unref (self->presets);
  tdad_autopilot_options_free (self->defaults);
  g_free (self->agent_problem);
  g_free (self->tests_agent);
  g_free (self->tests_billing);
  g_free (self->allowed);
  g_free (self->sandbox_fault);
  g_free (self->basis);
  g_free (self);
}

void
tdad_start_offer_recall (TdadStartOffer *self, const TdadAutopilotOptions *last)
{
  TdadAutopilotOptions *of_project = self->defaults;
  TdadAutopilotOptions recalled = *last;

  if (g_strcmp0 (last->permissions, "bypass") == 0)
    recalled.permissions = of_project->permissions;
  if (tdad_autopilot_options_build_nothing (last)) {
    recalled.targets = NULL;
    recalled.refactors = of_project->refactors;
    memcpy (recalled.skip_step, of_project->skip_step, sizeof recalled.skip_step);
  }
  self->defaults = tdad_autopilot_options_copy (&recalled);
  tdad_autopilot_options_free (of_project);
}

void
tdad_start_offer_narrow (TdadStartOffer *self, GStrv targets)
{
  g_strfreev ((GStrv)self->defaults->targets);
  self->defaults->targets = (const char *const *)g_strdupv (targets);
  self->defaults->only_regressions = FALSE;
}

void
tdad_start_offer_narrow_to_refactor (TdadStartOffer *self, const TdadNode *feature)
{
  g_autofree char *target = tdad_node_dup_target (feature);

  tdad_start_offer_narrow (self, (char *[]){ target, NULL });
  tdad_autopilot_options_choose_refactor_only (self->defaults);
}

gboolean
tdad_start_prefers_interactive (const TdadNodeStatus *scope)
{
  return scope->node->kind == TDAD_NODE_FEATURE || scope->n_features == 1;
}

const char *
tdad_start_find_obstacle (const TdadStartOffer *offer, const TdadPreset *preset,
                          const TdadAutopilotOptions *options)
{
  gboolean has_step = options->refactors;

  for (guint step = 0; step < TDAD_N_BUILD_STEPS; step++)
    has_step |= !options->skip_step[step];
  if (!preset)
    return _("Choose an agent.");
  if (!has_step)
    return _("Choose at least one step.");
  if (!options->without_sandbox && !offer->sandbox_off)
    return preset->is_replay ? NULL : offer->sandbox_fault;
  return NULL;
}
