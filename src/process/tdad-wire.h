#pragma once
#include "process/tdad-local.h"
#include <stdbool.h>

/* How TDAD talks to a `tdad-supervisor` that serves, over a SOCK_SEQPACKET
 * socket. The server first sends its process id, with its environment as words. A request is one
 * message, so threads need no lock, and brings a socket of its own for the replies. Only libc. */

typedef enum {
  /* Words: program, folder, how many arguments, the arguments, the environment. The streams follow
   * the words' descriptor. Replies: an errno value, and later the exit code. */
  TDAD_REQUEST_SPAWN,
  TDAD_REQUEST_OPEN_PTY,     /* Reply: an errno value, with both ends. */
  TDAD_REQUEST_FIND_PROGRAM, /* Words: the candidates. Reply: an index. */
  TDAD_REQUEST_OPEN_TCP4,    /* Reply: an errno value, with the socket. */
  TDAD_REQUEST_OPEN_TCP6,
  TDAD_REQUEST_END, /* Has no descriptors, and gets no reply. */
} TdadRequest;

/* A request's descriptors. */
enum { TDAD_WIRE_REPLIES, TDAD_WIRE_WORDS, TDAD_WIRE_STREAMS };

typedef struct {
  int value;
  int n_fds;
  int fds[TDAD_WIRE_STREAMS + TDAD_MAX_STREAMS];
} TdadWireMessage;

/* Both block, and set errno when they fail. */
bool tdad_wire_send (int socket, const TdadWireMessage *message);
bool tdad_wire_receive (int socket, TdadWireMessage *message);

/* Words travel in a file in memory, so no size is too large for a message. -1 if that fails. */
int tdad_wire_pack (const char *const *words);

/* One block to free(), or NULL. */
const char **tdad_wire_unpack (int file);
