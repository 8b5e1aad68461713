#pragma once
#include "process/tdad-remote.h"

/* Finds and starts programs on the host, which is where the user's programs run. That is this
 * machine as TDAD sees it, unless the Flatpak has called tdad_host_connect(). Any thread may use
 * these functions. Those that return an errno value return 0 for success. */

/* Runs @argv, which must start `tdad-supervisor --serve` on the host. Returns the environment that
 * it has there. Call it before there are other threads, as also the next. */
GStrv tdad_host_connect (const char *const *argv, GError **error);

/* Takes over @environment, as the one for the user's programs in place of our own. Slack's
 * tokens are left out. */
void tdad_host_take_environment (GStrv environment);

GStrv tdad_host_dup_environment (void);
const char *tdad_host_getenv (const char *name);

/* A process on the host that lives exactly as long as we do. */
pid_t tdad_host_get_pid (void);

/* The index of the first of these absolute paths that is a program, or -1. */
int tdad_host_find_program (const char *const *candidates);

/* Sets the master and its peer. Returns an errno value. */
int tdad_host_open_pty (int ends[2]);

/* Starts a program in a session of its own. Returns an errno value. */
int tdad_host_spawn (const TdadSpawn *spawn, TdadChild *child);
