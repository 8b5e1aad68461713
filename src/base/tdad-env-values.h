#pragma once
#include <glib.h>

/* Reads `.env` files. All calls block, and skip a file that cannot be read. */

/* Lists the values that masking must hide. They come from the `.env` files in @root, in two levels
 * of folders below it, and in the folders above it up to the repository's top. They also come from
 * our own environment, where a variable's name suggests a secret. Harmless values such as `true`,
 * `3000` or a local address are left out. Each value is also listed as a URL and JSON spell it. */
GPtrArray *tdad_env_values_read (const char *root);

/* The variables of one `.env` file, as name → value. */
GHashTable *tdad_env_file_read (const char *folder, const char *name);
