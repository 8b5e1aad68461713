#pragma once
#include "stack/tdad-runner-kind.h"

/* Finds where, and with which config, the project's own command would run a JavaScript test
 * file. That folder is the file's home. In a monorepo it may be the package that contains the
 * file. Paths are relative to @root. */

/* "" for the root. Blocks. */
char *tdad_test_home_find (const TdadRunnerKind *kind, const char *root, const char *file);

/* The config file that the `test` script in @home names, or NULL. Blocks. */
char *tdad_test_home_dup_config (const TdadRunnerKind *kind, const char *root, const char *home);

/* Whether this change of a file may give the tests below it another home or config. Either text is
 * NULL where there is no file. Without @has_choice, the root is their only possible home. */
gboolean tdad_test_home_may_differ (const TdadRunnerKind *kind, const char *path,
                                    const char *before, const char *after, gboolean has_choice);
