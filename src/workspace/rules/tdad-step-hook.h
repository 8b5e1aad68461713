#pragma once
#include "agent/tdad-task.h"
#include "guard/tdad-hook-call.h"
#include "workspace/rules/tdad-step-scope.h"

/* `tdad hook` inside one of Auto-Pilot's steps, where the step's rules take the place of the
 * guard's states. It only spares the agent an attempt: tdad-step-watch has its own copy of the
 * scope, and judges every change afterwards. All calls block. */

/* Leaves @scope where the task's hooks find it. */
gboolean tdad_step_hook_write_scope (const TdadTask *task, const TdadStepScope *scope,
                                     GError **error);

/* Whether this process was started by a step's agent. */
gboolean tdad_step_hook_applies (void);

TdadHookResponse tdad_step_hook_respond (const TdadHookCall *call);
