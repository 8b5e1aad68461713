#include "cli/tdad-arguments.h"
#include "cli/tdad-autopilot-run.h"
#include "cli/tdad-refactor-output.h"
#include "git/tdad-git.h"
#include "store/tdad-store-refactors.h"

static gboolean only_lists;
static gboolean only_names_branches;

static const GOptionEntry options[] = {
  { "list", 0, 0, G_OPTION_ARG_NONE, &only_lists,
    N_("Show the proposals that wait, and start no agent"), NULL },
  { "branches", 0, 0, G_OPTION_ARG_NONE, &only_names_branches,
    N_("Print only the branches of those proposals, one a line"), NULL },
  TDAD_CLI_AUTOPILOT_OPTIONS,
  G_OPTION_ENTRY_NULL,
};

static TdadExit
list (const char *root, const char *const *targets, GError **error)
{
  g_autoptr (TdadProject) project = tdad_project_load (root);
  g_autoptr (GHashTable) proposals = tdad_store_read_proposals (root, error);
  g_autoptr (GPtrArray) features
      = proposals != NULL ? tdad_project_select (project, targets, error) : NULL;
  guint count = 0;

  if (features == NULL)
    return TDAD_EXIT_INVALID;
  for (guint i = 0; i < features->len; i++) {
    const TdadNode *feature = features->pdata[i];
    const TdadRefactor *refactor = g_hash_table_lookup (proposals, feature->key);

    if (refactor != NULL && only_names_branches)
      puts (tdad_git_shorten_branch (refactor->branch));
    else if (refactor != NULL)
      count += tdad_cli_print_refactor (project, feature);
  }
  if (count == 0 && !only_names_branches)
    tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", _("No refactor is proposed."));
  return TDAD_EXIT_DONE;
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  TdadAutopilotOptions chosen = { .targets = (const char *const *)arguments };

  if (only_lists || only_names_branches)
    return tdad_cli_allow_only (options, only_lists ? "refactor --list" : "refactor --branches",
                                "list branches", error)
               ? list (root, chosen.targets, error)
               : TDAD_EXIT_INVALID;
  tdad_autopilot_options_choose_refactor_only (&chosen);
  return tdad_cli_run_autopilot (root, &chosen, error);
}

const TdadCliCommand tdad_cli_refactor = {
  .name = "refactor",
  .arguments = "[TARGET…]",
  .summary = N_("Have an agent propose tidier code for green features"),
  .max_arguments = TDAD_ANY_NUMBER,
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
