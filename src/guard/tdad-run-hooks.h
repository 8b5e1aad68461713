#pragma once
#include "agent/tdad-task.h"

/* Our hooks for one run of an agent, with none of its lasting settings changed. They only give
 * early word: an agent may skip them, so nothing may rest on them. All calls block briefly. */

/* Adds what the preset @agent needs to the task's arguments and variables, and writes the files
 * that those name. An agent that cannot be given hooks starts without. */
void tdad_run_hooks_give (TdadTask *task, const char *agent);

/* Once the agent has ended. Returns a line on whether they answered, which it also logs; NULL
 * for an agent that has no hooks. */
char *tdad_run_hooks_take_back (const TdadTask *task, const char *agent);

/* For a hook itself: counts a call. @folder is the task's. */
void tdad_run_hooks_count (const char *root, const char *folder, gboolean denied);
