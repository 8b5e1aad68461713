#pragma once
#include "runner/tdad-runner.h"

/* Installing what the tests cannot run without: the runner's npm package, and Playwright's browser.
 * That downloads, and may change package.json, so ask the user first. */

/* The commands that would fix what kept @result (which may be NULL) from running, one a line, to
 * show when asking. NULL if installing would not help. Starts nothing. */
char *tdad_install_dup_offer (const TdadProject *project, const TdadResult *result);

/* Blocks. The same without a run: it starts Node.js to ask for the browser. */
char *tdad_install_find_offer (const TdadProject *project);

/* Blocks. Installs what is missing, which may be nothing. It uses the output function and the
 * cancellable of @options. */
gboolean tdad_install_missing (const TdadProject *project, const TdadRunOptions *options,
                               GError **error);

/* Blocks. The browser that Playwright would use, or NULL. */
char *tdad_install_find_browser (const TdadProject *project);

/* Blocks. Runs any shell command that installs. The error holds the end of its output. */
gboolean tdad_install_run (const char *folder, const char *command, const TdadRunOptions *options,
                           GError **error);
