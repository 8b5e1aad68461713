#pragma once
#include <glib.h>

/* The values in the `.env` files of @root, and two levels of folders below it, that are worth
 * hiding: not `true`, `3000` or a local address. And those of our own environment whose names
 * suggest a secret. Each also as a URL and JSON would spell it. */
GPtrArray *tdad_env_values_read (const char *root);

/* The variables of one such file, as name → value. Empty if it cannot be read. */
GHashTable *tdad_env_file_read (const char *folder, const char *name);
