#include "agent/tdad-agent-kinds.h"
#include "cli/tdad-cli.h"
#include "guard/tdad-guard-hook.h"
#include "workspace/rules/tdad-step-hook.h"
#include <locale.h>
#include <unistd.h>

static TdadHookResponse
respond_to_input (const TdadDialect *dialect, TdadHookEvent event)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadHookCall) call = tdad_hook_call_read (dialect, event, STDIN_FILENO, &error);

  if (call == NULL)
    return tdad_guard_respond_unreadable (event, error);
  return tdad_step_hook_applies () ? tdad_step_hook_respond (call) : tdad_guard_respond (call);
}

/* The exit code is always 0, since agents ignore the response after any other code. */
static TdadExit
run (const char *here, GStrv arguments, GError **error)
{
  const TdadDialect *dialect = tdad_dialect_find (arguments[0], error);
  TdadHookEvent event = TDAD_HOOK_IGNORED;

  if (dialect == NULL || !tdad_dialect_find_event (dialect, arguments[1], &event, error))
    return TDAD_EXIT_INVALID;

  /* An agent reads the response, so it is in English, as prompts are. */
  setlocale (LC_MESSAGES, "C");

  g_auto (TdadHookResponse) response = respond_to_input (dialect, event);
  g_autofree char *text = tdad_dialect_format_response (dialect, event, &response);
  if (text != NULL)
    puts (text);
  return TDAD_EXIT_DONE;
}

const TdadCliCommand tdad_cli_hook = {
  .name = "hook",
  .arguments = "AGENT EVENT",
  .summary = N_("Answer an agent’s hook; the guard installs this"),
  .min_arguments = 2,
  .max_arguments = 2,
  .run = run,
};
