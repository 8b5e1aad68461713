#include "cli/tdad-cli.h"
#include "import/tdad-import.h"
#include <signal.h>

static char *folder;

static const GOptionEntry options[] = {
  { "folder", 0, 0, G_OPTION_ARG_FILENAME, &folder, N_("The folder of the graph to import into"),
    "PATH" },
  G_OPTION_ENTRY_NULL,
};

/* It is soon over, and half of it would be of no use until it is run again. */
static void
ignore_interruptions (void)
{
  signal (SIGINT, SIG_IGN);
  signal (SIGTERM, SIG_IGN);
  signal (SIGHUP, SIG_IGN);
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  g_autoptr (TdadTransaction) edit = tdad_transaction_begin (root, error);

  if (edit == NULL)
    return TDAD_EXIT_INVALID;
  ignore_interruptions ();

  g_autoptr (TdadImportReport) report
      = tdad_import_in (edit, (const char *const *)arguments, folder != NULL ? folder : "", error);
  g_autoptr (TdadJournal) done = tdad_transaction_finish (edit, report != NULL);
  if (report == NULL)
    return TDAD_EXIT_INVALID;

  g_autofree char *summary = tdad_import_report_dup_summary (report);
  for (guint i = 0; i < report->added->len; i++)
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", (char *)report->added->pdata[i]);
  tdad_console_print (stderr, TDAD_INK_BOLD, "%s.\n", summary);
  for (guint i = 0; i < report->notes->len; i++)
    tdad_console_print (stderr, TDAD_INK_PLAIN, "%s\n", (char *)report->notes->pdata[i]);
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_import = {
  .name = "import",
  .arguments = "FILE…",
  .summary = N_("Add features from other tools’ plans, and print their keys"),
  .min_arguments = 1,
  .max_arguments = TDAD_ANY_NUMBER,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
