#pragma once
#include "project/tdad-project.h"
#include "stack/tdad-package-manager.h"

/* `NAME=value` for everything in a run, so that Python imports this copy of the source and uses its
 * environment. Empty unless the project has Python in it. */
GStrv tdad_python_dup_variables (const TdadProject *project);
