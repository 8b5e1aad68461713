#pragma once

#include "project/tdad-project.h"

/* Tells whether a change weakens the project's checks: their commands, the settings of the tools
 * behind them, the config that a JavaScript test runs with, or the tests inside a Rust file. */

/* Blocks. What the checks are made of, as words such as `script:lint`, `target:test`,
 * `file:tools/lint.sh` and `tool:eslint`. Take it before an agent starts. */
GStrv tdad_check_config_list_parts (const TdadProject *project);

/* Whether the answer for this file depends on its content. */
gboolean tdad_check_config_needs_content (const char *path);

/* @before and @after are the file's text, or NULL where it is absent. For a file whose content is
 * not needed, any text will do. */
gboolean tdad_check_config_is_weakened (const char *const *parts, const char *path,
                                        const char *before, const char *after);
