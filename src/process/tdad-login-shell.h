#pragma once
#include <glib.h>

/* Asks the user's login shell for its PATH. */

/* Blocks for a few seconds at most. The shell starts with @own_path. NULL if it does not say. */
char *tdad_login_shell_read_path (const char *shell, const char *own_path);
