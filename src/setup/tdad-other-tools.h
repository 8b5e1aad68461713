#pragma once
#include "project/tdad-project.h"

/* Keeps the project's own tools from failing on what is in .tdad/. All calls block. */

/* Puts a configuration into .tdad/ that makes Prettier or Biome pass over that folder, if the
 * project uses them. They would object to the fixed layout of our JSON files, and break seals by
 * rewriting tests. A file that is there already stays. */
gboolean tdad_other_tools_write_exemptions (const TdadProject *project, GError **error);

/* If the project's own Vitest or Jest would collect the features' Playwright tests, and fail on
 * them: a sentence that says how to prevent that. Otherwise NULL. */
char *tdad_other_tools_find_clash (const TdadProject *project);
