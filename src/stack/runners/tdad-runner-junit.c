#include "base/tdad-folders.h"
#include "stack/tdad-runner-kind.h"
#include <glib/gi18n.h>

static const char *
recommend (JsonObject *package, gboolean needs_compiling)
{
  return _("the guard can read any runner's JUnit XML");
}

static gboolean
set_up (TdadRunnerSetup *setup, GError **error)
{
  tdad_runner_setup_advise (
      setup,
      _("In %s, set test.runner to “junit”, and test.command to a command that runs {file} and "
        "writes JUnit XML to {report}."),
      TDAD_FOLDER "/config.json");
  return TRUE;
}

/* Any command of the project's own that writes JUnit XML. Its tests may be in any language, so they
 * have no skeleton. */
const TdadRunnerKind tdad_runner_junit = {
  .id = "junit",
  .label = "test.command",
  .signs = {
    .files = "^(meson\\.build|CMakeLists\\.txt|pom\\.xml|"
             "build\\.gradle(\\.kts)?|Gemfile|composer\\.json|mix\\.exs|Package\\.swift|"
             ".*\\.(sln|csproj))$",
  },
  .tests = { .prompt_flag = "isJunit" },
  .command = { .report = TDAD_REPORT_JUNIT },
  .guard = { .recommend = recommend, .set_up = set_up },
};
