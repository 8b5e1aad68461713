#pragma once
#include "agent/tdad-task.h"

/* Prepares a single step that the user starts outside Auto-Pilot, either as a prompt to copy or
 * as a task for an agent. */

/* Blocks. The prompt that a person copies to their agent. The tests step needs a real spec, and
 * restores missing skeletons; the fix step needs a run that failed. Errors say what to do first. */
char *tdad_manual_step_prompt (const TdadProject *project, const TdadNode *feature, TdadStep step,
                               GError **error);

/* Blocks. The same step as a task in the user's checkout, written and ready for an agent. */
TdadTask *tdad_manual_step_assign (const TdadProject *project, const TdadNode *feature,
                                   TdadStep step, GError **error);
