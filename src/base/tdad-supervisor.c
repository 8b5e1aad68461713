/* Runs one command and answers for everything that it starts. As a subreaper it inherits whatever
 * detaches, so its descendants are exactly the processes to stop. It uses only libc, since one
 * copy runs for every agent, server and test run. */

#include "tdad-supervisor.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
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
#define MAX_GENERATIONS 1000
#define CANNOT_START 127

static pid_t command; /* 0 once it has been reaped */
static int signals;

static pid_t
read_parent (pid_t pid)
{
  char path[32];
  char line[256] = "";

  snprintf (path, sizeof path, "/proc/%d/stat", pid);
  int fd = open (path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return 0;
  ssize_t length = read (fd, line, sizeof line - 1);
  close (fd);

  /* `PID (NAME) STATE PARENT`, where NAME may hold anything. */
  const char *name_end = length > 0 ? strrchr (line, ')') : NULL;
  return name_end != NULL ? (pid_t)strtol (name_end + strlen (") S "), NULL, 10) : 0;
}

static bool
is_descendant (pid_t pid)
{
  for (int i = 0; i < MAX_GENERATIONS && pid > 1; i++) {
    pid = read_parent (pid);
    if (pid == getpid ())
      return true;
  }
  return false;
}

static void
signal_descendants (int number)
{
  DIR *processes = opendir ("/proc");

  if (processes == NULL)
    return;
  for (struct dirent *entry; (entry = readdir (processes)) != NULL;) {
    pid_t pid = (pid_t)strtol (entry->d_name, NULL, 10);
    if (is_descendant (pid))
      kill (pid, number);
  }
  closedir (processes);
}

/* Returns whether any child is left. */
static bool
reap (void)
{
  int status = 0;
  pid_t pid = 0;

  while ((pid = waitpid (-1, &status, WNOHANG)) > 0) {
    if (pid == command) {
      unsigned char code = WIFEXITED (status) ? WEXITSTATUS (status) : 128 + WTERMSIG (status);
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
  signal_descendants (SIGTERM);
  if (!wait_a_while (GRACE_MS, false))
    return;
  for (int round = 0; round < KILL_ROUNDS; round++) {
    signal_descendants (SIGKILL);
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

  /* Signals that a shell ignored for TDAD, as `nohup` and `&` do, must work for the command. */
  for (int number = 1; number < NSIG; number++)
    signal (number, SIG_DFL);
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
main (int argc, char **argv)
{
  sigset_t handled;

  if (argc < 3 || fcntl (TDAD_SUPERVISOR_LIFELINE, F_SETFD, FD_CLOEXEC) != 0) {
    fputs ("tdad-supervisor is a part of TDAD, and only TDAD starts it\n", stderr);
    return CANNOT_START;
  }
  sigemptyset (&handled);
  sigaddset (&handled, SIGCHLD);
  sigaddset (&handled, SIGHUP);
  sigaddset (&handled, SIGINT);
  sigaddset (&handled, SIGTERM);
  sigprocmask (SIG_BLOCK, &handled, NULL);
  signals = signalfd (-1, &handled, SFD_CLOEXEC);
  if (signals < 0 || prctl (PR_SET_CHILD_SUBREAPER, 1) != 0 || (command = fork ()) < 0) {
    perror ("tdad-supervisor");
    return CANNOT_START;
  }
  if (command == 0)
    become_command (argv + 2, strchr (argv[1], TDAD_SUPERVISOR_PTY) != NULL);

  watch (strchr (argv[1], TDAD_SUPERVISOR_LINGER) != NULL);
  stop_everything ();
  return 0;
}
