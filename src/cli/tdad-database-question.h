#pragma once
#include <glib.h>

/* Gets the user's consent to the databases on other machines that the project's .env names: from
 * @allowed_hosts, which may be NULL, and by asking on a terminal. Auto-Pilot itself refuses to
 * start without that consent, so this fails only if an answer cannot be saved. */
gboolean tdad_cli_ask_about_databases (const char *root, const char *const *allowed_hosts,
                                       GError **error);
