#pragma once
#include <glib.h>

/* Blocks. A unified diff of one file, which needs no repository. NULL content is an absent file.
 * Line endings do not count. */
char *tdad_diff_file (const char *path, GBytes *before, GBytes *after, GError **error);

/* Blocks. What @commit changed below @root, as git shows it. */
char *tdad_diff_commit (const char *root, const char *commit, GError **error);
