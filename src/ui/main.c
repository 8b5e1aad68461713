#include "process/tdad-program.h"
#include "process/tdad-search-path.h"
#include "ui/tdad-application.h"

int
main (int argc, char **argv)
{
  g_autoptr (GApplication) application = NULL;

  tdad_program_init ();
  tdad_search_path_ask_login_shell ();
  g_set_application_name ("TDAD");
  application = tdad_application_new ();
  return g_application_run (application, argc, argv);
}
