#include "stack/tdad-runner-kind.h"
#include <glib/gi18n.h>

/* `go test` comes with the language. */
static gboolean
find_for_guard (const char *root, const char *package, char **command)
{
  return TRUE;
}

static const char *
recommend (JsonObject *package, gboolean needs_compiling)
{
  return _("the code is mostly Go, which brings its own");
}

static gboolean
set_up (TdadRunnerSetup *setup, GError **error)
{
  tdad_runner_setup_advise (
      setup, "%s",
      _("There is nothing to configure. `go test -failfast ./...` stops at the first failure."));
  return TRUE;
}

const TdadRunnerKind tdad_runner_go = {
  .id = "go",
  .label = "go test",
  .language = &tdad_language_go,
  .is_guard_only = TRUE,
  .command = { .driver = TDAD_DRIVER_GO },
  .guard = {
    .find = find_for_guard,
    .recommend = recommend,
    .commands = { "go test" },
    .set_up = set_up,
  },
};
