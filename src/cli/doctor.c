#include "cli/tdad-cli.h"
#include "cli/tdad-test-output.h"
#include "ops/tdad-doctor.h"
#include "ops/tdad-install.h"

#define SUBJECT_WIDTH 10

static gboolean wants_install;

static const GOptionEntry options[] = {
  { "install", 0, 0, G_OPTION_ARG_NONE, &wants_install,
    N_("First install the test runner and the browser, if they are missing"), NULL },
  G_OPTION_ENTRY_NULL,
};

static GPtrArray *
install_in (const TdadProject *project, GPtrArray *features, const TdadRunOptions *run_options,
            GError **error)
{
  return tdad_install_missing (project, run_options, error) ? g_ptr_array_new () : NULL;
}

static gboolean
install (const char *here, GError **error)
{
  g_autofree char *root = tdad_project_find_root (here, error);
  g_autoptr (TdadProject) project = root != NULL ? tdad_project_load (root) : NULL;
  g_autoptr (GPtrArray) done
      = project != NULL ? tdad_cli_run_tests (install_in, project, NULL, error) : NULL;

  return done != NULL;
}

static TdadExit
run (const char *here, GStrv arguments, GError **error)
{
  static const struct {
    const char *symbol;
    TdadInk ink;
    TdadExit exit;
  } looks[] = {
    [TDAD_HEALTH_FINE] = { "✓", TDAD_INK_GREEN, TDAD_EXIT_DONE },
    [TDAD_HEALTH_ADVICE] = { "!", TDAD_INK_AMBER, TDAD_EXIT_DONE },
    [TDAD_HEALTH_MISSING] = { "✗", TDAD_INK_RED, TDAD_EXIT_CANNOT_RUN },
    [TDAD_HEALTH_BAD_FILE] = { "✗", TDAD_INK_RED, TDAD_EXIT_INVALID },
  };

  if (wants_install && !install (here, error))
    return TDAD_EXIT_CANNOT_RUN;

  g_autofree char *root = tdad_project_find_root (here, NULL);
  g_autoptr (GPtrArray) findings = tdad_doctor_examine (root != NULL ? root : here);
  TdadHealth worst = TDAD_HEALTH_FINE;

  for (guint i = 0; i < findings->len; i++) {
    const TdadFinding *finding = findings->pdata[i];

    tdad_console_print_column (looks[finding->health].ink, looks[finding->health].symbol, 2);
    tdad_console_print_column (TDAD_INK_BOLD, finding->subject, SUBJECT_WIDTH);
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", finding->message);
    worst = MAX (worst, finding->health);
  }
  return looks[worst].exit;
}

const TdadCliCommand tdad_cli_doctor = {
  .name = "doctor",
  .arguments = "",
  .summary = N_("Check the files, tools, browser and agent"),
  .options = options,
  .run = run,
};
