#pragma once
#include "agent/tdad-preset.h"
#include "autopilot/tdad-options.h"
#include "status/tdad-status.h"

/* What the dialog that starts Auto-Pilot offers for one project: the agents that are installed,
 * and the suggested options. */
typedef struct {
  GPtrArray *presets;             /* TdadPreset: the agents that were found */
  char *agent_problem;            /* why the project's own cannot be used, or NULL */
  char *tests_agent;              /* the label of another that writes the tests, or NULL */
  char *tests_billing;            /* as in its TdadPreset, or NULL */
  char *allowed;                  /* the allow-list, on one line */
  const char *sandbox_off;        /* why the settings switch it off, or NULL */
  char *sandbox_fault;            /* why it cannot start here, or NULL */
  TdadAutopilotOptions *defaults; /* the project's settings, with no agent unless it names one */
  char *basis;                    /* differs whenever those settings do */
} TdadStartOffer;

/* Blocks. */
TdadStartOffer *tdad_start_offer_load (const TdadProject *project);
void tdad_start_offer_free (TdadStartOffer *self);

/* Suggests @last again, apart from a bypass, which is chosen for one run at a time, and
 * the features and steps of a mere refactor. */
void tdad_start_offer_recall (TdadStartOffer *self, const TdadAutopilotOptions *last);

/* Suggests work on @targets, and no others. */
void tdad_start_offer_narrow (TdadStartOffer *self, GStrv targets);

/* Suggests a refactor of @feature, and nothing else. */
void tdad_start_offer_narrow_to_refactor (TdadStartOffer *self, const TdadNode *feature);

/* Whether the agent's own interface suits work on @scope better than its unattended mode. */
gboolean tdad_start_prefers_interactive (const TdadNodeStatus *scope);

/* Why a run cannot start like this, or NULL. @preset may be NULL. */
const char *tdad_start_find_obstacle (const TdadStartOffer *offer, const TdadPreset *preset,
                                      const TdadAutopilotOptions *options);
