#pragma once

#include <glib.h>

/* The packages of an npm, pnpm, Yarn or Bun monorepo. All calls block, and paths are absolute. */

/* The nearest folder from @root upwards, within its repository, that lists packages; or NULL. */
char *tdad_monorepo_find_top (const char *root);

/* The folders of the packages that @top lists, each after those that it depends on. */
GPtrArray *tdad_monorepo_list_packages (const char *top);
