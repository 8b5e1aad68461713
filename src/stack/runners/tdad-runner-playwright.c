#include "stack/tdad-node-package.h"
#include "stack/tdad-runner-kind.h"
#include <glib/gi18n.h>

static GStrv
find_command (const TdadRunnerKind *self, const char *root, GError **error)
{
  g_auto (GStrv) start = tdad_node_package_find_runner (self, root, error);
  g_autoptr (GStrvBuilder) command = g_strv_builder_new ();

  if (start == NULL)
    return NULL;
  g_strv_builder_addv (command, (const char **)start);
  g_strv_builder_add (command, "test");
  return g_strv_builder_end (command);
}

const TdadRunnerKind tdad_runner_playwright = {
  .id = "playwright",
  .label = "Playwright",
  .language = &tdad_language_javascript,
  .package = "@playwright/test",
  .is_end_to_end = TRUE,
  .browser_install = "npx --no playwright install chromium",
  .signs = {
    .command = "\\bplaywright\\b",
    .files = "^playwright\\.config\\.",
    /* Features that the VS Code extension made have Playwright tests, whatever else is there. */
    .tdad_files = "^(playwright\\.config\\.|tdad-fixtures\\.js$)",
    .module = "@playwright/test",
    .test_text = "\\(\\{[^)]*\\b(page|request)\\b",
    .outranks_script = TRUE,
  },
  .tests = {
    .skeleton = "resources/skeletons/test.in",
    .fixtures = "resources/playwright/tdad-fixtures.js",
    .prompt = "generate-tests.md",
    .prompt_flag = "isPlaywright",
  },
  .command = {
    .driver = TDAD_DRIVER_PLAYWRIGHT,
    .find = find_command,
    .script = "cli.js",
    .name = "playwright test",
  },
  .probe = {
    .option = "--help",
    .version_argv = { "node", "-p",
                      ("`Playwright ${require('@playwright/test/package.json').version},"
                       " Node.js ${process.versions.node}`") },
    .version_failure = N_("Node.js cannot load @playwright/test; run `npm install`"),
  },
  .files = {
    .config = "playwright\\.[^/]*\\.([cm]?[jt]sx?|json)",
    .npm_packages = { "@playwright/test", "playwright", "playwright-core" },
  },
};
