/* Enables and disables the GSimpleActions of a group from one table. */

#pragma once
#include <gio/gio.h>

typedef struct {
  const char *name; /* the group must have an action with this name */
  gboolean is_enabled;
} TdadActionState;

void tdad_action_states_apply (GActionMap *actions, const TdadActionState *states, guint count);
