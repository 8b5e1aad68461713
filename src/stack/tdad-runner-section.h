#pragma once
#include <glib.h>

/* Some files configure both the app and its test runner, such as package.json,
 * pyproject.toml and Vite's config. */

gboolean tdad_path_has_runner_section (const char *path);

/* Whether the runner's part differs between two contents of @path. NULL is an absent file. */
gboolean tdad_runner_section_differs (const char *path, GBytes *before, GBytes *after);
