#include "ui/tdad-action-states.h"

void
tdad_action_states_apply (GActionMap *actions, const TdadActionState *states, guint count)
{
  for (guint i = 0; i < count; i++)
    g_simple_action_set_enabled (
        G_SIMPLE_ACTION (g_action_map_lookup_action (actions, states[i].name)),
        states[i].is_enabled);
}
