#pragma once
#include <glib.h>

/* Notices changes to the test runner's own files, where there is no clean copy to test with. */

/* Blocks. */
char *tdad_installed_runner_dup_stamp (const char *root);

/* Whether files changed between two stamps other than by installing the package again. */
gboolean tdad_installed_runner_was_patched (const char *before, const char *after);
