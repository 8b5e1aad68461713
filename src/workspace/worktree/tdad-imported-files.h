#pragma once
#include <glib.h>

/* Finds the untracked code that a checkout's tracked JavaScript, TypeScript and Python import. It
 * reads the import statements only, so it misses a path that is put together at run time. */

/* Blocks. Those of @candidates, which are files and folders below @top, that are imported. */
GPtrArray *tdad_imported_files_select (const char *top, GPtrArray *candidates, GError **error);
