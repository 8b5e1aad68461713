#include "autopilot/tdad-plan-proposal.h"
#include "base/tdad-error.h"
#include "cli/tdad-arguments.h"
#include "cli/tdad-autopilot-run.h"
#include "project/tdad-app-spec.h"

static gboolean accepts;
static gboolean rejects;

static const GOptionEntry options[] = {
  { "accept", 0, 0, G_OPTION_ARG_NONE, &accepts, N_("Accept the proposal that waits"), NULL },
  { "reject", 0, 0, G_OPTION_ARG_NONE, &rejects,
    N_("Reject the proposal, and keep the plan as it is"), NULL },
  TDAD_CLI_AGENT_OPTIONS,
  G_OPTION_ENTRY_NULL,
};

static void
print_item (const TdadPlanItem *item)
{
  static const TdadInk inks[] = { TDAD_INK_GREEN, TDAD_INK_AMBER, TDAD_INK_RED };
  g_autofree char *heading = tdad_plan_item_dup_heading (item);
  g_autofree char *details = tdad_plan_item_dup_details (item);

  tdad_console_print (stdout, inks[item->verb], "\n%s\n", heading);
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", details);
}

static TdadExit
answer (const TdadPlanProposal *proposal, const char *root, gboolean is_yes, GError **error)
{
  g_autofree char *outcome = is_yes ? tdad_plan_proposal_accept (proposal, root, error)
                                    : tdad_plan_proposal_reject (proposal, root, error);

  if (outcome == NULL)
    return TDAD_EXIT_INVALID;
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n", outcome);
  return TDAD_EXIT_DONE;
}

static TdadExit
ask (const TdadPlanProposal *proposal, const char *root, GError **error)
{
  if (proposal->items->len == 0)
    return answer (proposal, root, FALSE, error);
  for (guint i = 0; i < proposal->items->len; i++)
    print_item (proposal->items->pdata[i]);
  putchar ('\n');
  if (tdad_console_ask (_("Change the plan like this? [y/N]")))
    return answer (proposal, root, TRUE, error);
  tdad_console_print (stdout, TDAD_INK_PLAIN, "%s\n",
                      _("Answer with `tdad replan --accept`, or `tdad replan --reject`."));
  return TDAD_EXIT_DONE;
}

static TdadExit
run (const char *root, GStrv arguments, GError **error)
{
  if ((accepts && !tdad_cli_allow_only (options, "replan --accept", "accept", error))
      || (rejects && !tdad_cli_allow_only (options, "replan --reject", "reject", error)))
    return TDAD_EXIT_INVALID;

  g_autofree char *spec = tdad_app_spec_read (root, error);
  g_autoptr (TdadPlanProposal) waiting = tdad_plan_proposal_load (root);

  if (spec == NULL)
    return TDAD_EXIT_INVALID;
  if (waiting != NULL)
    return accepts || rejects ? answer (waiting, root, accepts, error) : ask (waiting, root, error);
  if (accepts || rejects) {
    tdad_fail_invalid (error, "%s",
                       _("no proposal waits for app_spec.md as it is now; run `tdad replan`"));
    return TDAD_EXIT_INVALID;
  }

  TdadExit status = tdad_cli_run_autopilot (
      root, &(TdadAutopilotOptions){ .purpose = TDAD_RUN_TO_REPLAN }, error);
  g_autoptr (TdadPlanProposal) fresh
      = status == TDAD_EXIT_DONE ? tdad_plan_proposal_load (root) : NULL;
  return fresh != NULL ? ask (fresh, root, error) : status;
}

const TdadCliCommand tdad_cli_replan = {
  .name = "replan",
  .arguments = "",
  .summary = N_("Have an agent update the plan from app_spec.md"),
  .options = options,
  .needs_project = TRUE,
  .run = run,
};
