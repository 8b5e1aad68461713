/* Runs one command and answers for everything that it starts. As a subreaper it inherits whatever
 * detaches, so its descendants are exactly the processes to stop. */

#include "process/supervisor/ancestry.h"
#include "process/supervisor/modes.h"
#include "process/supervisor/signals.h"
#include "process/tdad-local.h"
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define GRACE_MS 2000
#define KILL_ROUND_MS 50
#define KILL_ROUNDS 100 /* a process of another user, or stuck in the kernel, never goes */

static pid_t command; /* 0 once it has been reaped */
static int signals;

static bool
is_descendant (pid_t pid)
{
  return descends_from (pid, getpid ());
}

/* Returns whether any child is left. */
static bool
reap (void)
{
  int status = 0;
  pid_t pid = 0;

  while ((pid = waitpid (-1, &status, WNOHANG)) > 0) {
    if (pid == command) {
      unsigned char code = tdad_local_to_exit_code (status);
      send (TDAD_SUPERVISOR_LIFELINE, &code, 1, MSG_NOSIGNAL);
      command = 0;
    }
  }
  return pid == 0;
}

/* Returns whether the signal asks us to stop. */
static bool
take_signal (void)
{
  struct signalfd_siginfo info;

  return read (signals, &info, sizeof info) == sizeof info && info.ssi_signo != SIGCHLD;
}

static long
now_ms (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Returns whether any child is left. */
static bool
wait_a_while (long timeout_ms, bool only_for_command)
{
  long deadline = now_ms () + timeout_ms;

  while (reap ()) {
    long left = deadline - now_ms ();
    if (left <= 0 || (only_for_command && command == 0))
      return true;
    if (poll (&(struct pollfd){ .fd = signals, .events = POLLIN }, 1, (int)left) > 0)
      take_signal ();
  }
  return false;
}

static void
stop_everything (void)
{
  /* As Ctrl+C would: this lets a runner close its browser and finish its report. */
  if (command != 0)
    kill (-command, SIGINT);
  if (!wait_a_while (GRACE_MS, true))
    return;
  signal_processes (is_descendant, SIGTERM);
  if (!wait_a_while (GRACE_MS, false))
    return;
  for (int round = 0; round < KILL_ROUNDS; round++) {
    signal_processes (is_descendant, SIGKILL);
    if (!wait_a_while (KILL_ROUND_MS, false))
      return;
  }
}

static void
watch (bool linger)
{
  struct pollfd events[] = {
    { .fd = signals, .events = POLLIN },
    { .fd = TDAD_SUPERVISOR_LIFELINE, .events = POLLIN },
  };

  while (reap () && (command != 0 || linger)) {
    if (poll (events, 2, -1) <= 0)
      continue;
    if (events[1].revents != 0 || take_signal ())
      return;
  }
}

static void
become_command (char **argv, bool on_pty)
{
  sigset_t none;

  sigemptyset (&none);
  sigprocmask (SIG_SETMASK, &none, NULL);
  setsid ();
  if (on_pty)
    ioctl (STDOUT_FILENO, TIOCSCTTY, 0);
  execvp (argv[0], argv);
  fprintf (stderr, "%s: %s\n", argv[0], strerror (errno));
  _exit (CANNOT_START);
}

int
supervise (const char *flags, char **command_line)
{
  sigset_t handled;

  sigemptyset (&handled);
  sigaddset (&handled, SIGCHLD);
  sigaddset (&handled, SIGHUP);
  sigaddset (&handled, SIGINT);
  sigaddset (&handled, SIGTERM);
  sigprocmask (SIG_BLOCK, &handled, NULL);
  signals = signalfd (-1, &handled, SFD_CLOEXEC);
  if (signals < 0 || prctl (PR_SET_CHILD_SUBREAPER, 1) != 0 || (command = fork ()) < 0) {
    perror (TDAD_SUPERVISOR);
    return CANNOT_START;
  }
  if (command == 0)
    become_command (command_line, strchr (flags, TDAD_SUPERVISOR_PTY) != NULL);

  watch (strchr (flags, TDAD_SUPERVISOR_LINGER) != NULL);
  stop_everything ();
  return 0;
}
