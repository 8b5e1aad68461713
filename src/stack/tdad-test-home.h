#pragma once
#include "stack/tdad-runner-kind.h"

/* Where, and with which config, the project's own command would run a JavaScript test file. In a
 * monorepo that may be the package which holds the file. Paths are relative to @root. All calls
 * block. */

/* "" for the root. */
char *tdad_test_home_find (const TdadRunnerKind *kind, const char *root, const char *file);

/* The config file that the `test` script in @home names, or NULL. */
char *tdad_test_home_dup_config (const TdadRunnerKind *kind, const char *root, const char *home);
