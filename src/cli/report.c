#include "base/tdad-error.h"
#include "base/tdad-json.h"
#include "cli/tdad-cli.h"
#include "status/report/tdad-report.h"

static gboolean as_json;
static gboolean as_markdown;

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON"), NULL },
  { "markdown", 0, 0, G_OPTION_ARG_NONE, &as_markdown,
    N_("Print Markdown, for a pull request or a job summary"), NULL },
  G_OPTION_ENTRY_NULL,
};

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  if (as_json && as_markdown) {
    tdad_fail_invalid (error, "%s", _("choose either --json or --markdown"));
    return TDAD_EXIT_INVALID;
  }

  g_autoptr (TdadStatus) status = tdad_status_load (root);
  g_autoptr (JsonObject) report = tdad_report_load (status, error);
  if (report == NULL)
    return TDAD_EXIT_INVALID;

  g_autofree char *text = as_json ? tdad_json_format (report)
                                  : tdad_report_format (report, as_markdown ? TDAD_REPORT_MARKDOWN
                                                                            : TDAD_REPORT_TEXT);
  if (as_json)
    puts (text);
  else
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s", text);
  tdad_cli_print_problems (status->problems);
  return tdad_problems_have_error (status->problems) ? TDAD_EXIT_INVALID : TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_report = {
  .name = "report",
  .arguments = "",
  .summary = N_("Show regressions, flaky tests and the history"),
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
