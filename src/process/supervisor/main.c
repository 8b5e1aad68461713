#include "process/supervisor/modes.h"

#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

int
main (int argc, char **argv)
{
  bool has_lifeline = fcntl (TDAD_SUPERVISOR_LIFELINE, F_SETFD, FD_CLOEXEC) == 0;

  if (argc == 3 && strcmp (argv[1], TDAD_SUPERVISOR_END) == 0)
    return end_leftovers (argv[2]);
  if (argc == 3 && strcmp (argv[1], TDAD_SUPERVISOR_PEER) == 0)
    return judge_peer (argv[2]);
  if (has_lifeline && argc == 2 && strcmp (argv[1], TDAD_SUPERVISOR_SERVE) == 0)
    return serve ();
  if (has_lifeline && argc == 2 && strcmp (argv[1], TDAD_SUPERVISOR_SERVE_SANDBOX) == 0)
    return serve_sandbox ();
  if (argc >= 4 && strcmp (argv[1], TDAD_SUPERVISOR_NETWORK_OF) == 0)
    return run_with_network_owner (argv[2], argv + 3);
  if (has_lifeline && argc >= 3)
    return supervise (argv[1], argv + 2);
  fputs (TDAD_SUPERVISOR " is a part of TDAD, and only TDAD starts it\n", stderr);
  return CANNOT_START;
}
