#pragma once

#include <glib.h>

/* Whether @after is the test file @before with its tests all there as they were, and with nothing
 * added but tests, assertions, rows of tables, imports and definitions of new names. Layout,
 * comments and quotes do not count. When in doubt, it is not. */
gboolean tdad_test_only_gains (const char *path, const char *before, const char *after);

/* Whether the text declares tests, whatever the file is called. */
gboolean tdad_text_declares_tests (const char *text);
