/* pasta must join the user namespace that owns a sandbox's network. bubblewrap moves the sandbox's
 * processes on into another one, so no path in /proc names it. */

#include "process/supervisor/modes.h"
#include <fcntl.h>
#include <linux/nsfs.h>
#include <sched.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define DETECTION_SETTING "/proc/sys/net/ipv6/conf/default/accept_dad"

/* Checking for duplicates makes an IPv6 address appear a second or two late, and Chromium drops all
 * its requests at such a change. Nothing shares this network, so there can be no duplicate. */
static void
skip_duplicate_detection (int owner, int network)
{
  pid_t child = fork ();

  if (child == 0) {
    /* This fails, and is not needed, if we own the network already. */
    (void)setns (owner, CLONE_NEWUSER);

    int setting = setns (network, CLONE_NEWNET) == 0 ? open (DETECTION_SETTING, O_WRONLY) : -1;
    _exit (write (setting, "0", 1) != 1);
  }
  if (child > 0)
    waitpid (child, NULL, 0);
}

int
run_with_network_owner (const char *pid, char **command_line)
{
  char path[64];

  snprintf (path, sizeof path, "/proc/%s/ns/net", pid);

  int network = open (path, O_RDONLY | O_CLOEXEC);
  int owner = network >= 0 ? ioctl (network, NS_GET_USERNS) : -1;
  if (owner >= 0 && dup2 (owner, STDIN_FILENO) >= 0) {
    skip_duplicate_detection (owner, network);
    execv (command_line[0], command_line);
  }
  perror (command_line[0]);
  return CANNOT_START;
}
