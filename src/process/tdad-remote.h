#pragma once
#include "process/tdad-local.h"
#include <glib.h>

/* Asks a `tdad-supervisor` that serves somewhere else to act there: on the host for the Flatpak, or
 * inside a sandbox. @server is the socket to it, and any thread may use that. All calls block.
 * Where one returns an errno value, 0 is success. */

/* A started program. Must be passed, once, to tdad_child_wait() or tdad_child_abandon(). */
typedef struct {
  int id; /* its process id, or if it is remote the socket on which its exit code will come */
  gboolean is_remote;
} TdadChild;

/* Returns the exit code as a shell reports it, or minus an errno value. */
int tdad_child_wait (TdadChild child);
void tdad_child_abandon (TdadChild child);

/* The server speaks first. Returns its environment and sets @pid, or returns NULL and sets errno.
 */
GStrv tdad_remote_read_greeting (int server, pid_t *pid);

/* As in tdad-host.h. */
int tdad_remote_find_program (int server, const char *const *candidates);
int tdad_remote_open_pty (int server, int ends[2]);
int tdad_remote_spawn (int server, const TdadSpawn *spawn, TdadChild *child);

/* A TCP socket in the server's network. Returns an errno value. */
int tdad_remote_open_socket (int server, gboolean is_ipv6, int *socket);

/* Makes a sandbox's server exit at once, which kills whatever is left in the sandbox. */
void tdad_remote_end (int server);
