#pragma once

#include <glib.h>

/* Decides whether a change to a test file only adds to its tests. Agents may add tests, but may
 * not change, skip or rig the existing ones. All calls are pure, and compare the texts before
 * and after. */

/* Whether @after is the test file @before with its tests all there as they were, and with nothing
 * added but tests, assertions, rows of tables, imports and definitions of new names. Layout,
 * comments and quotes do not count. When in doubt, it is not. */
gboolean tdad_test_only_gains (const char *path, const char *before, const char *after);

/* The same for additions whose effect is then tried by running them. It also takes blocks and calls
 * that set up nothing for other tests, and a file in any language. Where the shapes of its tests
 * are not known, as in a shell script, every line has to stay, and any line may be added. */
gboolean tdad_test_only_grows (const char *path, const char *before, const char *after);

/* Whether what a JavaScript or Python file has gained uses none of the names that the file imports
 * or defines, apart from those of test runners. When in doubt, it does use one. */
gboolean tdad_test_additions_ignore_imports (const char *path, const char *before,
                                             const char *after);

/* Whether the text declares tests, whatever the file is called. */
gboolean tdad_text_declares_tests (const char *text);
