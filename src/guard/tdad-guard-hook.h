#pragma once
#include "guard/tdad-hook-call.h"

/* Blocks, for as long as it runs tests. Responds to one call of a hook; see docs/guard.md. It
 * cannot fail, because an agent takes a failed hook for consent. */
TdadHookResponse tdad_guard_respond (const TdadHookCall *call);

/* For a call that could not be read. */
TdadHookResponse tdad_guard_respond_unreadable (TdadHookEvent event, const GError *error);
