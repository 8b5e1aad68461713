#pragma once
#include <glib.h>

/* Some files configure both the app and its test runner, such as package.json,
 * pyproject.toml and Vite's config. */

gboolean tdad_path_has_runner_section (const char *path);

/* The runner's part of such a file, in a form that reformatting does not change. */
char *tdad_runner_section_dup (const char *path, GBytes *content);

/* Whether the runner's part differs between two contents of @path. NULL is an absent file. */
gboolean tdad_runner_section_differs (const char *path, GBytes *before, GBytes *after);
