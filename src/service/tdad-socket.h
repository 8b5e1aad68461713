#pragma once
#include <glib.h>

/* The engine's Unix socket, which is in the same folder as the project's run lock. Functions that
 * return a descriptor return -1 when they fail. */

/* For the holder of the run lock. Replaces the socket of a killed engine. */
int tdad_socket_listen (const char *path, GError **error);

/* Fails with G_IO_ERROR_NOT_CONNECTED if no engine listens. Never blocks. */
int tdad_socket_connect (const char *root, GError **error);

/* Blocks. Fails unless the process at the other end of @fd is the user's, and is nothing that this
 * process has started: no agent, test, server or hook, and no descendant of those. */
gboolean tdad_socket_check_peer (int fd, GError **error);
