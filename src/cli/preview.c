#include "cli/tdad-cli.h"
#include "workspace/tdad-preview.h"

static gboolean without_browser;
static gboolean without_sandbox;

static const GOptionEntry options[] = {
  { "no-browser", 0, 0, G_OPTION_ARG_NONE, &without_browser, N_("Only print the address"), NULL },
  { "no-sandbox", 0, 0, G_OPTION_ARG_NONE, &without_sandbox,
    N_("Run a waiting change without the sandbox, this once"), NULL },
  G_OPTION_ENTRY_NULL,
};

static void
on_ready (const char *address, gboolean shows_waiting_change, gpointer data)
{
  tdad_console_print (stdout, TDAD_INK_BOLD, "%s\n", address);
  tdad_console_print (stderr, TDAD_INK_PLAIN, "%s\n",
                      shows_waiting_change
                          ? _("This is the app with the waiting change. Ctrl+C stops it.")
                          : _("This is the app as it is in your checkout. Ctrl+C stops it."));
  /* Without a browser, the address is all that is needed. */
  if (!without_browser && tdad_console_can_ask ())
    g_app_info_launch_default_for_uri (address, NULL, NULL);
}

static gboolean
serve (gpointer preview, const TdadRunOptions *run_options, GError **error)
{
  return tdad_preview_run (preview, run_options, error);
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  TdadPreview preview = { root, arguments[0], without_sandbox, on_ready, NULL };

  return tdad_cli_do_work (serve, &preview, "  ", error) ? TDAD_EXIT_DONE : TDAD_EXIT_CANNOT_RUN;
}

const TdadCliCommand tdad_cli_preview = {
  .name = "preview",
  .arguments = "[FEATURE]",
  .summary = N_("Start the app, with a feature’s waiting change"),
  .max_arguments = 1,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
