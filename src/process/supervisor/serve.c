/* Acts where TDAD itself cannot: on the host for the Flatpak, or inside a sandbox. Getting there
 * takes far longer than starting a program does, so that is done only once, to start this. */

#include "process/supervisor/modes.h"
#include "process/tdad-wire.h"
#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* Long enough for a supervisor to interrupt, terminate and kill its command. */
#define GRACE_SECONDS 6

/* From linux/landlock.h of Linux 6.12, which is newer than our oldest build system. */
#define SCOPE_ABSTRACT_UNIX_SOCKET 1

static void
close_from (const TdadWireMessage *message, int first)
{
  for (int i = first; i < message->n_fds; i++)
    close (message->fds[i]);
}

static void
run (const TdadWireMessage *request, const char **words)
{
  int replies = request->fds[TDAD_WIRE_REPLIES];
  size_t n_arguments = strtoul (words[2], NULL, 10);
  pid_t pid = 0;

  /* Moved over their count, the arguments leave room for the end of their list. */
  memmove ((void *)(words + 2), (void *)(words + 3), n_arguments * sizeof *words);
  words[2 + n_arguments] = NULL;

  int code = tdad_local_spawn (&(TdadSpawn){ .program = words[0],
                                             .folder = words[1],
                                             .argv = words + 2,
                                             .environment = words + 3 + n_arguments,
                                             .streams = request->fds + TDAD_WIRE_STREAMS,
                                             .n_streams = request->n_fds - TDAD_WIRE_STREAMS },
                               &pid);
  close_from (request, TDAD_WIRE_STREAMS);
  tdad_wire_send (replies, &(TdadWireMessage){ .value = code });
  if (code == 0)
    tdad_wire_send (replies, &(TdadWireMessage){ .value = tdad_local_wait (pid) });
}

static void
answer (const TdadWireMessage *request)
{
  const char **words = tdad_wire_unpack (request->fds[TDAD_WIRE_WORDS]);
  TdadWireMessage reply = { 0 };

  if (words == NULL)
    return;
  switch ((TdadRequest)request->value) {
  case TDAD_REQUEST_SPAWN:
    run (request, words);
    break;
  case TDAD_REQUEST_OPEN_PTY:
    reply.value = tdad_local_open_pty (reply.fds);
    reply.n_fds = reply.value == 0 ? 2 : 0;
    tdad_wire_send (request->fds[TDAD_WIRE_REPLIES], &reply);
    break;
  case TDAD_REQUEST_FIND_PROGRAM:
    reply.value = tdad_local_find_program (words);
    tdad_wire_send (request->fds[TDAD_WIRE_REPLIES], &reply);
    break;
  case TDAD_REQUEST_OPEN_TCP4:
  case TDAD_REQUEST_OPEN_TCP6:
    reply.fds[0]
        = socket (request->value == TDAD_REQUEST_OPEN_TCP6 ? AF_INET6 : AF_INET, SOCK_STREAM, 0);
    reply.value = reply.fds[0] < 0 ? errno : 0;
    reply.n_fds = reply.fds[0] >= 0;
    tdad_wire_send (request->fds[TDAD_WIRE_REPLIES], &reply);
    break;
  case TDAD_REQUEST_END:
    break;
  }
  free ((void *)words);
}

static bool
greet (void)
{
  int environment = tdad_wire_pack ((const char *const *)environ);
  TdadWireMessage greeting = { .value = getpid (), .n_fds = 1, .fds = { environment } };
  bool is_sent = environment >= 0 && tdad_wire_send (TDAD_SUPERVISOR_LIFELINE, &greeting);

  close_from (&greeting, 0);
  return is_sent;
}

/* Returns whether TDAD asked for the end, as opposed to going away. */
static bool
answer_all (void)
{
  TdadWireMessage request;

  /* A process for each request, since one may take as long as its command. */
  signal (SIGCHLD, SIG_IGN);
  while (tdad_wire_receive (TDAD_SUPERVISOR_LIFELINE, &request)) {
    if (request.value == TDAD_REQUEST_END)
      return true;
    if (request.n_fds >= TDAD_WIRE_STREAMS && fork () == 0) {
      signal (SIGCHLD, SIG_DFL);
      close (TDAD_SUPERVISOR_LIFELINE);
      answer (&request);
      _exit (0);
    }
    close_from (&request, 0);
  }
  return false;
}

int
serve (void)
{
  if (daemon (false, false) != 0 || !greet ()) {
    perror (TDAD_SUPERVISOR);
    return CANNOT_START;
  }
  answer_all ();
  return 0;
}

/* X11 and some D-Bus sockets have no file that could be hidden. Older kernels cannot do this. */
static void
hide_abstract_sockets (void)
{
  const uint64_t handled[] = { 0 /* files */, 0 /* ports */, SCOPE_ABSTRACT_UNIX_SOCKET };
  int rules = (int)syscall (SYS_landlock_create_ruleset, handled, sizeof handled, 0);

  if (rules >= 0) {
    syscall (SYS_landlock_restrict_self, rules, 0);
    close (rules);
  }
}

static void
give_up (int number)
{
  _exit (0);
}

int
serve_sandbox (void)
{
  hide_abstract_sockets ();
  if (!greet ()) {
    perror (TDAD_SUPERVISOR);
    return CANNOT_START;
  }
  if (!answer_all ()) {
    signal (SIGALRM, give_up);
    alarm (GRACE_SECONDS);
    /* With SIGCHLD ignored, this waits for every child. */
    wait (NULL);
  }
  _exit (0);
}
