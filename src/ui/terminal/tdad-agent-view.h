#pragma once
#include "service/tdad-agent-terminal.h"
#include <adwaita.h>

/* One feature's agents, one after another, in one terminal. */
#define TDAD_TYPE_AGENT_VIEW (tdad_agent_view_get_type ())
G_DECLARE_FINAL_TYPE (TdadAgentView, tdad_agent_view, TDAD, AGENT_VIEW, AdwBin)

TdadAgentView *tdad_agent_view_new (void);

/* Shows @agent below what is there, and sends it the keys until it finishes. */
void tdad_agent_view_attach (TdadAgentView *self, TdadAgentTerminal *agent);

gboolean tdad_agent_view_is_live (TdadAgentView *self);
