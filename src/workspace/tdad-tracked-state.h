#pragma once
#include <glib.h>

/* Projects from the VS Code extension have often committed files in .tdad/ that every run
 * rewrites, such as automation-state.json. A run must not leave those modified. Both calls block.
 */

/* The local files that git tracks, and that are unmodified. */
GPtrArray *tdad_tracked_state_list (const char *home);

/* Makes them again what git's index has. */
void tdad_tracked_state_restore (const char *home, GPtrArray *paths);
