#pragma once
#include <sys/types.h>

/* Implements the operations of tdad-host.h in the calling process. It uses only libc, because
 * the supervisor links it too. */

#define TDAD_MAX_STREAMS 5

typedef struct {
  const char *program; /* absolute */
  const char *folder;
  const char *const *argv;
  const char *const *environment;
  const int *streams; /* become its descriptors 0, 1, 2…; it inherits no others */
  int n_streams;
} TdadSpawn;

int tdad_local_spawn (const TdadSpawn *spawn, pid_t *pid);
int tdad_local_wait (pid_t pid);
int tdad_local_open_pty (int ends[2]);
int tdad_local_find_program (const char *const *candidates);

/* A status of waitpid() as a shell reports it. */
int tdad_local_to_exit_code (int status);
