/* Who started a process, as /proc tells it. */

#include "process/supervisor/ancestry.h"
#include "process/supervisor/modes.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define MAX_GENERATIONS 1000

static pid_t
read_parent (pid_t pid)
{
  char path[32];
  char line[256] = "";

  snprintf (path, sizeof path, "/proc/%d/stat", pid);
  int fd = open (path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return -1;
  ssize_t length = read (fd, line, sizeof line - 1);
  close (fd);

  /* `PID (NAME) STATE PARENT`, where NAME may hold anything. */
  const char *name_end = length > 0 ? strrchr (line, ')') : NULL;
  return name_end != NULL ? (pid_t)strtol (name_end + strlen (") S "), NULL, 10) : -1;
}

bool
descends_from (pid_t pid, pid_t ancestor)
{
  for (int i = 0; i < MAX_GENERATIONS && pid > 1; i++) {
    pid = read_parent (pid);
    if (pid == ancestor)
      return true;
  }
  return false;
}

int
judge_peer (const char *ancestor)
{
  struct ucred peer;
  socklen_t size = sizeof peer;

  if (getsockopt (STDIN_FILENO, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0)
    return CANNOT_START;
  if (peer.uid != geteuid ())
    return TDAD_PEER_IS_STRANGER;
  /* A process without an id here is outside our container, and so is no descendant. */
  if (peer.pid == 0)
    return TDAD_PEER_IS_USER;
  /* Asked last, since a peer that ends while its ancestors are read would seem to have none. */
  if (descends_from (peer.pid, (pid_t)strtol (ancestor, NULL, 10)) || read_parent (peer.pid) < 0)
    return TDAD_PEER_IS_DESCENDANT;
  return TDAD_PEER_IS_USER;
}
