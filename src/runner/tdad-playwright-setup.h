#pragma once
#include "runner/tdad-test-file.h"

/* The command that starts the project's own Playwright, up to its options. The error says how to
 * get what is missing. */
GStrv tdad_playwright_find_command (const TdadProject *project, GError **error);

/* The project's config, relative to the root, or NULL. */
char *tdad_playwright_find_config (const char *root);

/* Chromium or Chrome on PATH, or NULL. */
char *tdad_playwright_find_system_browser (void);

/* Fills @folder with our reporter and a config that runs just @files, and returns that config's
 * path. With @force they run even where the project's config would not collect them. */
char *tdad_playwright_write_plan (const TdadTestBed *bed, const char *folder, GPtrArray *files,
                                  gboolean force, GError **error);
