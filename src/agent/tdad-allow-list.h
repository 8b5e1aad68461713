#pragma once
#include "project/tdad-project.h"

/* The commands that an agent may run, each with any further arguments: those of `tdad` that
 * prompts name, then agent.allow or else the usual commands of the project's stack, and the
 * project's checks and servers. */
GStrv tdad_allow_list_dup (const TdadProject *project);

/* Commands for looking around and making folders, for agents that hold none to be harmless by
 * themselves. Ends with NULL. */
extern const char *const tdad_allow_list_basics[];
