#include "process/tdad-leftovers.h"

#include "process/tdad-command.h"
#include "process/tdad-host.h"
#include "process/tdad-program.h"
#include "process/tdad-supervisor.h"

const char *
tdad_leftovers_get_mark (void)
{
  static char *mark;

  if (g_once_init_enter (&mark))
    g_once_init_leave (&mark,
                       g_strdup_printf (TDAD_SUPERVISOR_MARK_PREFIX "%d_%08X%08X",
                                        tdad_host_get_pid (), g_random_int (), g_random_int ()));
  return mark;
}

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
