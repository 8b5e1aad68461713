#pragma once
#include "agent/tdad-task.h"

/* Gives an Auto-Pilot agent TDAD's hooks for one step, without changing the agent's lasting
 * settings. The hooks only warn the agent early. An agent may skip them, so nothing may depend on
 * them. All calls block briefly. */

/* Adds what the preset @agent needs to the task's arguments and variables, and writes the files
 * that those name. An agent that cannot be given hooks starts without. */
void tdad_run_hooks_give (TdadTask *task, const char *agent);

/* Removes the hooks once the agent has ended. Returns a line on whether they answered, which it
 * also logs; NULL for an agent that has no hooks. */
char *tdad_run_hooks_take_back (const TdadTask *task, const char *agent);

/* For a hook itself: counts a call. @folder is the task's. */
void tdad_run_hooks_count (const char *root, const char *folder, gboolean denied);
