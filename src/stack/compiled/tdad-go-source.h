#pragma once
#include <glib.h>

/* What a Go file declares. Lists end with NULL. */

/* The name in its package clause, or NULL. */
char *tdad_go_dup_package (const char *text);

/* The functions that `go test` runs: tests, fuzz tests, and examples that have an output. */
GPtrArray *tdad_go_list_tests (const char *text);

/* How many things it has that can act on the other tests of its package without being named by
 * them: `TestMain`, `init`, variables' initializers, and methods of types from other files. */
guint tdad_go_count_hooks (const char *text);

/* Blocks. Test files share their package's names without any import. This returns those of
 * @siblings (paths) that declare a name which the test file with @text uses. */
GPtrArray *tdad_go_list_helpers (const char *root, const char *text, GPtrArray *siblings);

/* Blocks. The paths of the other test files in the folder of @path. */
GPtrArray *tdad_go_list_siblings (const char *root, const char *path);
