/* Ends the processes that carry the mark of a TDAD that is gone. */

#include "process/supervisor/modes.h"
#include "process/supervisor/signals.h"
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ROUND_MS 50
#define TERM_ROUND 100
#define KILL_ROUND 140
#define LAST_ROUND 200 /* one that is stuck in the kernel never goes */

static char assignment[64];

static bool
is_marked (pid_t pid)
{
  char path[32];
  char *variable = NULL;
  size_t size = 0;
  bool is_found = false;

  snprintf (path, sizeof path, "/proc/%d/environ", pid);
  FILE *file = fopen (path, "re");
  if (file == NULL)
    return false;
  while (!is_found && getdelim (&variable, &size, '\0', file) > 0)
    is_found = strcmp (variable, assignment) == 0;
  free (variable);
  fclose (file);
  return is_found;
}

static bool
is_alive (const char *mark)
{
  char program[32];

  /* A process that has ended, but has not been waited for, has no program. */
  snprintf (program, sizeof program, "/proc/%ld/exe",
            strtol (mark + strlen (TDAD_SUPERVISOR_MARK_PREFIX), NULL, 10));
  return access (program, F_OK) == 0;
}

int
end_leftovers (const char *mark)
{
  if (is_alive (mark) || getenv (mark) != NULL)
    return 0;

  snprintf (assignment, sizeof assignment, "%s=1", mark);
  for (int round = 0; round < LAST_ROUND; round++) {
    if (!signal_processes (is_marked, round >= KILL_ROUND   ? SIGKILL
                                      : round == TERM_ROUND ? SIGTERM
                                                            : 0))
      break;
    usleep (ROUND_MS * 1000);
  }
  return 0;
}
