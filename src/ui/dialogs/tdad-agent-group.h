#pragma once
#include "ui/model/tdad-start-offer.h"
#include <adwaita.h>

/* The rows that choose a run's agent, model, mode, sandbox and permissions. Each offers only what
 * that agent has. Signals:
 *
 *   changed ()
 */
#define TDAD_TYPE_AGENT_GROUP (tdad_agent_group_get_type ())
G_DECLARE_FINAL_TYPE (TdadAgentGroup, tdad_agent_group, TDAD, AGENT_GROUP, AdwPreferencesGroup)

/* Call it once. @offer must outlive it. */
void tdad_agent_group_show (TdadAgentGroup *self, const TdadStartOffer *offer);

/* The suggestion is ignored once the user has picked a mode. */
void tdad_agent_group_suggest_mode (TdadAgentGroup *self, gboolean interactive);

/* NULL until one is chosen. */
const TdadPreset *tdad_agent_group_get_preset (TdadAgentGroup *self);

/* Sets its part of @options, to text that lasts until the next change. */
void tdad_agent_group_read (TdadAgentGroup *self, TdadAutopilotOptions *options);
