#pragma once

/* The one program of ours that always runs on the host. It uses only libc: one copy runs for every
 * agent, server and test run, and the Flatpak's must start without its runtime.
 *
 * tdad-supervisor FLAGS COMMAND [ARGUMENT…]
 *   FLAGS holds any of the letters below, or `-`. The supervisor writes the command's exit code to
 *   the lifeline as one byte. The end of input on the lifeline, which also comes when TDAD is
 *   killed, makes it stop everything. It exits when nothing is left.
 *
 * tdad-supervisor --end MARK
 *   Does the work of tdad_leftovers_end().
 *
 * tdad-supervisor --peer PID
 *   Looks at the process at the other end of stdin, a socket, and exits with a TDAD_PEER_ code.
 *
 * tdad-supervisor --serve
 *   Goes into the background, and answers on the lifeline as tdad-wire.h says until that closes.
 *
 * tdad-supervisor --serve-sandbox
 *   Answers in the same way as the first process of a sandbox, which ends when this does.
 *
 * tdad-supervisor --network-of PID COMMAND [ARGUMENT…]
 *   Becomes the command, whose stdin is the user namespace that owns the network of PID. */

#define TDAD_SUPERVISOR "tdad-supervisor"
#define TDAD_SUPERVISOR_LIFELINE 3
#define TDAD_SUPERVISOR_PTY 't'    /* stdout becomes the command's controlling terminal */
#define TDAD_SUPERVISOR_LINGER 'l' /* the command's exit does not stop the rest */
#define TDAD_SUPERVISOR_END "--end"
#define TDAD_SUPERVISOR_PEER "--peer"
#define TDAD_SUPERVISOR_SERVE "--serve"
#define TDAD_SUPERVISOR_SERVE_SANDBOX "--serve-sandbox"
#define TDAD_SUPERVISOR_NETWORK_OF "--network-of"
#define TDAD_SUPERVISOR_MARK_PREFIX "TDAD_OWNER_" /* the owner's process id follows */

#define TDAD_PEER_IS_USER 0
#define TDAD_PEER_IS_DESCENDANT 10 /* of PID; or it has ended, so that nobody can tell */
#define TDAD_PEER_IS_STRANGER 11   /* another user */
