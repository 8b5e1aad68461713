#include "stack/tdad-runner-kind.h"

#define SCRIPT "node_modules/@cucumber/cucumber/bin/cucumber.js"

static gboolean
find_for_guard (const char *root, const char *package, char **command)
{
  g_autofree char *own = g_build_filename (root, package, SCRIPT, NULL);
  g_autofree char *shared = g_build_filename (root, SCRIPT, NULL);
  const char *script = g_file_test (own, G_FILE_TEST_EXISTS) ? own : shared;
  g_autofree char *quoted = g_shell_quote (script);

  if (!g_file_test (script, G_FILE_TEST_EXISTS))
    return FALSE;
  *command = g_strconcat ("node ", quoted, " --format '\"junit\":\"{report}\"' {file}", NULL);
  return TRUE;
}

const TdadRunnerKind tdad_runner_cucumber = {
  .id = "cucumber",
  .label = "Cucumber",
  .language = &tdad_language_gherkin,
  .package = "@cucumber/cucumber",
  .is_guard_only = TRUE,
  .command = { .report = TDAD_REPORT_JUNIT },
  .guard = { .find = find_for_guard },
};
