/* pasta must join the user namespace that owns a sandbox's network. bubblewrap moves the sandbox's
 * processes on into another one, so no path in /proc names it. */

#include "process/supervisor/modes.h"
#include <fcntl.h>
#include <linux/nsfs.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

int
run_with_network_owner (const char *pid, char **command_line)
{
  char path[64];

  snprintf (path, sizeof path, "/proc/%s/ns/net", pid);

  int network = open (path, O_RDONLY | O_CLOEXEC);
  int owner = network >= 0 ? ioctl (network, NS_GET_USERNS) : -1;
  if (owner >= 0 && dup2 (owner, STDIN_FILENO) >= 0)
    execv (command_line[0], command_line);
  perror (command_line[0]);
  return CANNOT_START;
}
