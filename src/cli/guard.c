#include "agent/tdad-agent-kinds.h"
#include "base/tdad-error.h"
#include "cli/tdad-arguments.h"
#include "guard/tdad-guard-install.h"
#include "guard/tdad-guard-overview.h"
#include "guard/tdad-guard-setup.h"
#include "guard/tdad-hook-place.h"

#define AGENT_WIDTH 14
#define STATE_WIDTH 9

static gboolean wants_allow_list;
static gboolean wants_json;
static gboolean is_dry_run;
static char *runner;
static int coverage;

static const GOptionEntry options[] = {
  { "allow", 0, 0, G_OPTION_ARG_NONE, &wants_allow_list,
    N_("install: also let the agent run the tests without asking"), NULL },
  { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, N_("status: print JSON"), NULL },
  { "runner", 0, 0, G_OPTION_ARG_FILENAME, &runner,
    N_("setup: this runner, in place of the recommended one"), N_("NAME") },
  { "coverage", 0, 0, G_OPTION_ARG_INT, &coverage, N_("setup: add coverage thresholds"),
    N_("PERCENT") },
  { "dry-run", 0, 0, G_OPTION_ARG_NONE, &is_dry_run, N_("setup: only say what it would do"),
    NULL },
  G_OPTION_ENTRY_NULL,
};

#define PRINT(...) tdad_console_print (stdout, TDAD_INK_PLAIN, __VA_ARGS__)

static gboolean
install (const char *root, const TdadDialect *dialect, GError **error)
{
  g_auto (GStrv) commands = wants_allow_list ? tdad_guard_list_commands (root) : NULL;
  g_autofree char *list = commands != NULL ? g_strjoinv (", ", commands) : NULL;
  gboolean changed = FALSE;

  if (!tdad_guard_install (root, dialect, (const char *const *)commands, &changed, error))
    return FALSE;
  PRINT (changed ? _("Added the guard to %s.\n") : _("The guard is already in %s.\n"),
         dialect->settings_file);
  if (list != NULL)
    PRINT (tdad_guard_can_allow (dialect)
               ? _("%s may run these without asking: %s\n")
               : _("%s has no allow-list for a project. Allow these when it asks: %s\n"),
           dialect->label, list);
  if (dialect->caveat != NULL)
    PRINT ("%s: %s\n", dialect->label, _ (dialect->caveat));
  return TRUE;
}

static gboolean
uninstall (const char *root, const TdadDialect *dialect, GError **error)
{
  gboolean changed = FALSE;

  if (!tdad_guard_uninstall (root, dialect, &changed, error))
    return FALSE;
  PRINT (changed ? _("Took the guard out of %s.\n") : _("The guard is not in %s.\n"),
         dialect->settings_file);
  return TRUE;
}

static void
print_conversation (const TdadConversation *conversation)
{
  static const TdadInk inks[TDAD_N_GUARD_STATES]
      = { TDAD_INK_AMBER, TDAD_INK_RED, TDAD_INK_DIM, TDAD_INK_GREEN };

  tdad_console_print (stdout, TDAD_INK_BOLD, "\n%s · %s\n", conversation->dialect->label,
                      conversation->id);
  if (conversation->tests->len == 0) {
    tdad_console_print_column (TDAD_INK_DIM, tdad_guard_state_get_id (TDAD_GUARD_IDLE),
                               STATE_WIDTH);
    PRINT ("%s\n", _("no test has run yet"));
  }
  for (guint i = 0; i < conversation->tests->len; i++) {
    const TdadTrackedTest *test = conversation->tests->pdata[i];

    tdad_console_print_column (inks[test->state], tdad_guard_state_get_id (test->state),
                               STATE_WIDTH);
    PRINT ("%s: %s\n", test->path, test->summary);
  }
}

static gboolean
print_status (const char *root)
{
  g_autoptr (TdadGuardOverview) overview = tdad_guard_overview_load (root);
  GPtrArray *conversations = overview->conversations;

  if (wants_json) {
    g_autofree char *json = tdad_guard_overview_format (overview);
    puts (json);
    return TRUE;
  }
  for (guint i = 0; i < tdad_dialect_count (); i++) {
    const TdadDialect *dialect = tdad_dialect_get (i);

    tdad_console_print_column (TDAD_INK_BOLD, dialect->id, AGENT_WIDTH);
    if (overview->is_installed[i])
      tdad_console_print (stdout, TDAD_INK_GREEN, _("installed in %s\n"), dialect->settings_file);
    else
      tdad_console_print (stdout, TDAD_INK_DIM, "%s\n", _("off"));
  }
  for (guint i = 0; i < conversations->len; i++)
    print_conversation (conversations->pdata[i]);
  return TRUE;
}

static gboolean
set_up (const char *folder, GError **error)
{
  if (coverage > 100)
    return tdad_fail_invalid (error, "%s", _("--coverage takes a percentage, from 1 to 100"));

  g_autoptr (TdadSetup) setup
      = tdad_guard_set_up (folder, &(TdadSetupRequest){ runner, coverage, is_dry_run }, error);
  if (setup == NULL)
    return FALSE;
  PRINT (_("Test runner: %s, because %s.\n"), setup->runner, setup->reason);
  for (guint i = 0; i < setup->done->len; i++)
    PRINT (is_dry_run ? _("Would write %s\n") : _("Wrote %s\n"), (char *)setup->done->pdata[i]);
  for (guint i = 0; i < setup->advice->len; i++)
    PRINT ("%s\n", (char *)setup->advice->pdata[i]);
  return TRUE;
}

static gboolean
act (const char *here, const char *action, const char *agent, GError **error)
{
  g_autofree char *root = tdad_guard_find_root (here);

  if (agent == NULL && g_str_equal (action, "status"))
    return tdad_cli_allow_only (options, "guard status", "json", error) && print_status (root);
  if (agent == NULL && g_str_equal (action, "setup")) {
    g_autofree char *folder = tdad_guard_find_setup_folder (root, here);
    return tdad_cli_allow_only (options, "guard setup", "runner coverage dry-run", error)
           && set_up (folder, error);
  }
  if (agent == NULL || !g_strv_contains ((const char *[]){ "install", "uninstall", NULL }, action))
    return tdad_fail_invalid (
        error, "%s", _("usage: tdad guard install|uninstall AGENT, or tdad guard status|setup"));

  const TdadDialect *dialect = tdad_dialect_find (agent, error);
  if (dialect == NULL)
    return FALSE;
  if (g_str_equal (action, "install"))
    return tdad_cli_allow_only (options, "guard install", "allow", error)
           && install (root, dialect, error);
  return tdad_cli_allow_only (options, "guard uninstall", "", error)
         && uninstall (root, dialect, error);
}

static TdadExit
run (const char *here, GStrv arguments, GError **error)
{
  const char *action = arguments[0] != NULL ? arguments[0] : "";

  return act (here, action, arguments[0] != NULL ? arguments[1] : NULL, error) ? TDAD_EXIT_DONE
                                                                               : TDAD_EXIT_INVALID;
}

const TdadCliCommand tdad_cli_guard = {
  .name = "guard",
  .arguments = "ACTION [AGENT]",
  .choices = "install|uninstall|status|setup",
  .summary = N_("Make an agent that you run yourself work test-first"),
  .max_arguments = 2,
  .options = options,
  .run = run,
};
