#pragma once
#include "project/tdad-project.h"

/* The commands that an agent may run, each with any further arguments: `tdad run`, which every
 * prompt names, then agent.allow or else the install, build and migrate commands of the project's
 * stack, and the project's checks. */
GStrv tdad_allow_list_dup (const TdadProject *project);
