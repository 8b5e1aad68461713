#pragma once
#include <glib.h>

/* Blocks. Sets up .tdad/ in @root from what the project has. What is there already stays, so it is
 * safe to repeat. @agent is a preset's id to put in the config, or NULL. */
gboolean tdad_init_project (const char *root, const char *agent, GError **error);
