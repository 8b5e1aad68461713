#pragma once
#include "runner/tdad-test-file.h"

/* Prepares a start of Playwright: TDAD's scripts, the config that wraps the project's config,
 * and the JSON file that tells those scripts what to run. */

/* The project's config, relative to the root, or NULL. */
char *tdad_playwright_find_config (const char *root);

/* Chromium or Chrome on PATH, or NULL. */
char *tdad_playwright_find_system_browser (void);

/* Puts resources/playwright/ into the project, and rewrites any copy that differs. */
gboolean tdad_playwright_write_scripts (const char *root, GError **error);

/* The absolute path of one of those. */
char *tdad_playwright_dup_script (const char *root, const char *name);

/* The absolute path of the config that wraps the project's, and follows a plan. */
char *tdad_playwright_dup_wrapper (const char *root);

/* A plan to run just @files; see resources/playwright/plan.cjs. With @force they run even where the
 * project's config would not collect them. */
char *tdad_playwright_format_plan (const TdadTestBed *bed, const char *server_folder,
                                   GPtrArray *files, gboolean force);
