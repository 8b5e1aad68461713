#pragma once
#include "project/tdad-project.h"

/* The allow-list: the commands that an agent may run without the sandbox. Each entry is the
 * start of a command. tdad-preset.c translates the list into each agent's own syntax. */

/* The commands that an agent may run, each with any further arguments: those of `tdad` that
 * prompts name, then agent.allow or else the usual commands of the project's stack, and the
 * project's checks and servers. */
GStrv tdad_allow_list_dup (const TdadProject *project);

/* Harmless commands, for agents that do not allow any by themselves. Ends with NULL. */
extern const char *const tdad_allow_list_basics[];
