#pragma once
#include "stack/tdad-runner-kind.h"

/* A project's package.json and the packages that are installed for it. */

/* Blocks. The package.json in @folder, which is below @root. NULL if it is missing or damaged. */
JsonObject *tdad_node_package_read (const char *root, const char *folder);

/* @package is the parsed package.json, and may be NULL. */
gboolean tdad_node_package_depends_on (JsonObject *package, const char *name);

/* Blocks. Whether the text of package.json matches the regular expression @pattern. */
gboolean tdad_node_package_mentions (const char *root, const char *pattern);

/* Blocks. Whether its .js files are ES modules. */
gboolean tdad_node_package_is_esm (const char *root);

/* Blocks. Whether Yarn's Plug'n'Play holds its packages, in archives that only Yarn can load. */
gboolean tdad_node_package_is_plug_and_play (const char *root);

/* Blocks. The absolute path of @path in the installed package @name, or NULL. With a NULL @path,
 * that of the package's folder. In a monorepo, packages are installed above @root. */
char *tdad_node_package_find (const char *root, const char *name, const char *path);

/* Blocks. TdadRunnerCommand.find for a runner that comes in an npm package, or with Node.js. */
GStrv tdad_node_package_find_runner (const TdadRunnerKind *kind, const char *root, GError **error);
