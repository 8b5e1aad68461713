#pragma once
#include "project/tdad-project.h"

/* Finds the servers on this machine that run from another folder with a .tdad/. A server of another
 * checkout would pass the tests whatever this checkout's code does.
 *
 * Both calls block. They look at the host's /proc, so they also see past the sandbox and the
 * Flatpak. A server that cannot be seen there, such as another user's, is not reported. */

/* An object with the port of each such server as a name, and the other project's root as its value.
 * @root is this project's. */
JsonObject *tdad_foreign_servers_list (const char *root);

/* Fails if a server that the settings give by `url` runs from another checkout of @project. A
 * server of a different project, such as a back end with a repository of its own, is accepted. */
gboolean tdad_foreign_servers_check (const TdadProject *project, GError **error);
