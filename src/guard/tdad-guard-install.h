#pragma once
#include "agent/tdad-dialect.h"

/* The guard's hooks in a project's settings for one agent. All calls block. Whatever else is in
 * those files stays, and one that cannot be read fails and is left alone. @changed may be NULL. */

gboolean tdad_guard_is_installed (const char *root, const TdadDialect *dialect);

/* @commands may be NULL. The agent may then run those without asking, if it can be told so. */
gboolean tdad_guard_install (const char *root, const TdadDialect *dialect,
                             const char *const *commands, gboolean *changed, GError **error);

/* Takes out those commands too, but not the ones that were allowed before. */
gboolean tdad_guard_uninstall (const char *root, const TdadDialect *dialect, gboolean *changed,
                               GError **error);

/* Whether the agent's project settings have an allow-list of commands. */
gboolean tdad_guard_can_allow (const TdadDialect *dialect);
