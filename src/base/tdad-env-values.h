#pragma once
#include <glib.h>

/* Parts of a name that make its value a secret, as a pattern that ignores case. */
#define TDAD_SECRET_NAME                                                                           \
  "pass(?:word|wd|phrase|code)|pwd|secret|token|credential|(?:api|access|private)[-_]?key"         \
  "|session[-_]?id|jwt"

/* The values in the `.env` files of @root, and two levels of folders below it, that are worth
 * hiding: not `true`, `3000` or a local address. Each also as a URL and JSON would spell it.
 * The longest is first. */
GPtrArray *tdad_env_values_read (const char *root);
