#include "autopilot/tdad-blueprint.h"
#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "cli/tdad-arguments.h"
#include "cli/tdad-detection-output.h"
#include "cli/tdad-first-run-questions.h"
#include "cli/tdad-import-output.h"
#include "cli/tdad-live-output.h"
#include "project/tdad-checks.h"
#include "setup/detect/tdad-detect.h"
#include "setup/tdad-init.h"

static char *agent;
static char *spec;
static gboolean tries;
static gboolean without_sandbox;
static gboolean verbose;

static const GOptionEntry options[] = {
  { "agent", 0, 0, G_OPTION_ARG_FILENAME, &agent, N_("Use this agent, and ask no questions"),
    "NAME" },
  { "spec", 0, 0, G_OPTION_ARG_FILENAME, &spec,
    N_("Have the agent plan the features from this file"), "FILE" },
  { "no-sandbox", 0, 0, G_OPTION_ARG_NONE, &without_sandbox,
    N_("With --spec: run the planning agent without the sandbox"), NULL },
  { "try", 0, 0, G_OPTION_ARG_NONE, &tries,
    N_("Start the project’s servers, and save them if they answer"), NULL },
  { "verbose", 'v', 0, G_OPTION_ARG_NONE, &verbose, N_("Show the agent's output"), NULL },
  G_OPTION_ENTRY_NULL,
};

typedef struct {
  const char *root;
  int n_features;
} Planning;

static gboolean
plan (gpointer data, const TdadRunOptions *run_options, GError **error)
{
  Planning *self = data;
  g_autofree char *file = g_canonicalize_filename (spec, self->root);
  TdadListener listener = tdad_cli_make_listener (verbose);

  self->n_features
      = tdad_blueprint_run (self->root, file, &(TdadSandboxChoice){ agent, without_sandbox },
                            &listener, run_options->cancel, error);
  return self->n_features >= 0;
}

static TdadExit
plan_from_spec (const char *root, GError **error)
{
  Planning planning = { root, 0 };
  g_autoptr (GError) cause = NULL;

  tdad_cli_do_work (plan, &planning, NULL, &cause);

  int count = planning.n_features;
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_FAILED)
      || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    tdad_console_print (stderr, TDAD_INK_PLAIN, "tdad: %s\n", cause->message);
    return TDAD_EXIT_NOT_GREEN;
  }
  if (cause != NULL) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return TDAD_EXIT_CANNOT_RUN;
  }
  tdad_console_print (stdout, TDAD_INK_PLAIN,
                      ngettext ("Planned %d feature.\n", "Planned %d features.\n", count), count);
  tdad_console_print (stderr, TDAD_INK_DIM, "%s\n",
                      _("Next: look at the plan with `tdad status` or `tdad open`, and build it "
                        "with `tdad autopilot`."));
  return TDAD_EXIT_DONE;
}

/* The project is set up whether or not its servers work, so a failure is only reported. */
static void
take_up_servers (const char *root)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);
  g_autoptr (TdadDetection) detection = tdad_detect (project);
  g_autoptr (GError) error = NULL;

  if (project->config->servers->len > 0 || !detection->needs_our_servers)
    return;
  tdad_cli_print_detection (detection);
  /* The project may be a stranger's, so its commands run only when the user asks for that. */
  if (tries && tdad_cli_try_detection (root, detection, TDAD_SMOKE_SERVERS, verbose, &error))
    return;
  if (error != NULL)
    tdad_console_print (stderr, TDAD_INK_AMBER, "%s\n", error->message);
  tdad_console_print (stderr, TDAD_INK_PLAIN, "%s\n",
                      _("No server is saved. `tdad detect --save` installs what is missing, tries "
                        "them and saves them."));
}

static void
print_checks (const char *root)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);
  g_autoptr (GPtrArray) checks = tdad_checks_list (project);

  if (checks->len > 0)
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n",
                        _("A change lands only if these checks of the project find nothing new:"));
  for (guint i = 0; i < checks->len; i++) {
    g_autofree char *line = tdad_check_dup_line (checks->pdata[i]);
    tdad_console_print (stdout, TDAD_INK_PLAIN, "  %s: %s\n", ((TdadCheck *)checks->pdata[i])->name,
                        line);
  }
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  gboolean is_new = !tdad_file_exists (root, TDAD_CONFIG_FILE);

  if (spec != NULL)
    return tdad_cli_allow_only (options, "init --spec", "agent spec no-sandbox verbose", error)
               ? plan_from_spec (root, error)
               : TDAD_EXIT_INVALID;
  if (without_sandbox) {
    tdad_fail_invalid (error,
                       _("--no-sandbox applies only with --spec; to turn the sandbox off for the "
                         "project, set sandbox.enabled to false in %s"),
                       TDAD_CONFIG_FILE);
    return TDAD_EXIT_INVALID;
  }
  if (is_new && agent == NULL && !tries && tdad_console_can_ask ())
    return tdad_cli_ask_first_run (root, error);
  if (!tdad_init_project (root, agent, error))
    return TDAD_EXIT_INVALID;
  tdad_console_print (stdout, TDAD_INK_PLAIN, _("Set up %s/.tdad\n"), root);
  print_checks (root);
  if (is_new || tries)
    take_up_servers (root);
  tdad_cli_offer_plans (root);
  tdad_console_print (
      stderr, TDAD_INK_DIM, "%s\n",
      _("Next: `tdad doctor` says what is still missing, and `tdad add TITLE` adds a feature."));
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_init = {
  .name = "init",
  .arguments = "",
  .summary = N_("Set up TDAD in the current folder"),
  .options = options,
  .run = run,
};
