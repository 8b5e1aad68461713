#include "process/tdad-local.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Gives the child each stream under its index. A stream whose number is an earlier index would be
 * overwritten before its turn, so it is first copied to a number above all the others. */
static void
add_streams (posix_spawn_file_actions_t *actions, const int *streams, int n_streams)
{
  int spare = n_streams;

  for (int i = 0; i < n_streams; i++)
    spare = streams[i] >= spare ? streams[i] + 1 : spare;
  for (int i = 0; i < n_streams; i++)
    if (streams[i] < i)
      posix_spawn_file_actions_adddup2 (actions, streams[i], spare + i);
  for (int i = 0; i < n_streams; i++)
    posix_spawn_file_actions_adddup2 (actions, streams[i] < i ? spare + i : streams[i], i);
  posix_spawn_file_actions_addclosefrom_np (actions, n_streams);
}

/* Not a GSubprocess, which forks: a feature takes hundreds of git commands, and copying the
 * window's memory map costs more than one of them does. */
int
tdad_local_spawn (const TdadSpawn *spawn, pid_t *pid)
{
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  sigset_t every_signal;

  posix_spawn_file_actions_init (&actions);
  posix_spawn_file_actions_addchdir_np (&actions, spawn->folder);
  add_streams (&actions, spawn->streams, spawn->n_streams);
  sigfillset (&every_signal);
  posix_spawnattr_init (&attributes);
  posix_spawnattr_setsigdefault (&attributes, &every_signal);
  /* Away from our terminal, Ctrl+C reaches only us, and nothing can stop to ask for a password. */
  posix_spawnattr_setflags (&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

  int code = posix_spawn (pid, spawn->program, &actions, &attributes, (char **)spawn->argv,
                          (char **)spawn->environment);
  posix_spawnattr_destroy (&attributes);
  posix_spawn_file_actions_destroy (&actions);
  return code;
}

int
tdad_local_to_exit_code (int status)
{
  return WIFEXITED (status) ? WEXITSTATUS (status) : 128 + WTERMSIG (status);
}

int
tdad_local_wait (pid_t pid)
{
  int status = 0;

  if (TEMP_FAILURE_RETRY (waitpid (pid, &status, 0)) < 0)
    return -errno;
  return tdad_local_to_exit_code (status);
}

int
tdad_local_open_pty (int ends[2])
{
  int master = posix_openpt (O_RDWR | O_NOCTTY | O_CLOEXEC);

  if (master < 0)
    return errno;

  int peer
      = unlockpt (master) == 0 ? ioctl (master, TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC) : -1;
  if (peer < 0) {
    int code = errno;
    close (master);
    return code;
  }
  ends[0] = master;
  ends[1] = peer;
  return 0;
}

int
tdad_local_find_program (const char *const *candidates)
{
  struct stat info;

  for (int i = 0; candidates[i] != NULL; i++)
    if (access (candidates[i], X_OK) == 0 && stat (candidates[i], &info) == 0
        && !S_ISDIR (info.st_mode))
      return i;
  return -1;
}
