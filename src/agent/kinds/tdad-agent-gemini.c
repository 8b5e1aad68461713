#include "agent/tdad-agent-kind.h"
#include <glib/gi18n.h>

/* Unattended, it speaks the Agent Client Protocol, and so has no events of its own. */
const TdadAgentKind tdad_agent_gemini = {
  .hooks = {
    .id = "gemini",
    .label = "Gemini CLI",
    .caveat = N_("Runs hooks only in a folder that you have trusted."),
    .events = { "SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", NULL, "AfterAgent",
                "SessionEnd" },
    .project_variable = "GEMINI_PROJECT_DIR",
    .settings_file = ".gemini/settings.json",
    /* Its tool for reading would refuse the task, traces and screenshots. */
    .lent_settings = "{\"context\": {\"fileFiltering\": {\"respectGitIgnore\": false}}}",
    .tools = "write_file|replace|run_shell_command",
    .counts_milliseconds = TRUE,
    .allow = { "tools", "allowed", "run_shell_command({command})" },
    .editing_tools = { "write_file", "replace" },
    .shell_tools = { "run_shell_command" },
    .denies_by_decision = TRUE,
  },
};
