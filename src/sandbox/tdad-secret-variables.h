#pragma once
#include "project/tdad-project.h"

/* Chooses which of TDAD's own environment variables stay out of the sandbox. */

/* Pure. Whether it looks like a token, a key or a password. */
gboolean tdad_variable_is_secret (const char *name, const char *value);

/* Blocks. The sorted names of the secrets that the project does not need. It needs those that
 * sandbox.env lists, and those that its code, its settings or its .env files mention. @top is that
 * of its repository, or NULL. */
GPtrArray *tdad_secret_variables_list (const TdadProject *project, const char *top);
