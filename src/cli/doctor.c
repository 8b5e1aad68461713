#include "cli/tdad-cli.h"
#include "proof/mutation/tdad-ast-grep.h"
#include "runner/tdad-install.h"
#include "setup/tdad-bug-report.h"
#include "setup/tdad-doctor.h"

#define SUBJECT_WIDTH 10

static gboolean wants_install;
static gboolean wants_report;

static const GOptionEntry options[] = {
  { "install", 0, 0, G_OPTION_ARG_NONE, &wants_install,
    N_("First install the test runner, the browser and ast-grep, if they are missing"), NULL },
  { "report", 0, 0, G_OPTION_ARG_NONE, &wants_report,
    N_("Print what a bug report needs, with secrets masked"), NULL },
  G_OPTION_ENTRY_NULL,
};

static gboolean
install (gpointer here, const TdadRunOptions *run_options, GError **error)
{
  g_autofree char *root = tdad_project_find_root (here, error);
  g_autoptr (TdadProject) project = root != NULL ? tdad_project_load (root) : NULL;
  g_autofree char *ast_grep = tdad_ast_grep_find ();
  g_autoptr (GError) cause = NULL;

  if (project == NULL || !tdad_install_missing (project, run_options, error))
    return FALSE;
  /* Everything else works without it. */
  if (ast_grep == NULL && !tdad_ast_grep_install (run_options, &cause))
    tdad_console_print (stderr, TDAD_INK_AMBER, "%s\n", cause->message);
  return !g_cancellable_set_error_if_cancelled (run_options->cancel, error);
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

  if (wants_install && !tdad_cli_do_work (install, (gpointer)here, "", error))
    return TDAD_EXIT_CANNOT_RUN;

  g_autofree char *root = tdad_project_find_root (here, NULL);
  g_autoptr (GPtrArray) findings = tdad_doctor_examine (root != NULL ? root : here);
  TdadHealth worst = TDAD_HEALTH_FINE;

  if (wants_report) {
    g_autofree char *report = tdad_bug_report_format (root != NULL ? root : here, findings);

    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s", report);
    return TDAD_EXIT_DONE;
  }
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
  .summary = N_("Check the set-up, and say what is missing"),
  .options = options,
  .run = run,
};
