#pragma once
#include "guard/tdad-hook-call.h"

/* Blocks, for as long as it runs tests. Answers one call of a hook; see docs/guard.md. It cannot
 * fail, because an agent takes a failed hook for consent. */
TdadHookAnswer tdad_guard_answer (const TdadHookCall *call);

/* For a call that could not be read. */
TdadHookAnswer tdad_guard_answer_unreadable (TdadHookEvent event, const GError *error);
