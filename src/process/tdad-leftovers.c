#include "process/tdad-leftovers.h"

#include "process/tdad-command.h"
#include "process/tdad-program.h"
#include "process/tdad-supervisor.h"

void
tdad_leftovers_end (const char *mark)
{
  g_autofree char *supervisor = tdad_program_find_own_for_host (TDAD_SUPERVISOR, NULL);
  G_GNUC_UNUSED g_autoptr (TdadCommand) command = NULL;

  if (supervisor != NULL
      && g_regex_match_simple ("^" TDAD_SUPERVISOR_MARK_PREFIX "\\d{1,10}_[0-9A-F]{16}$", mark, 0,
                               0))
    command = tdad_command_run (
        "/", (const char *[]){ supervisor, TDAD_SUPERVISOR_END, mark, NULL }, NULL, NULL);
}
