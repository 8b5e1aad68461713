#pragma once
#include <glib.h>

/* Blocks. Writes the example, unbuilt, as a new git repository in @folder, which must be empty or
 * not exist yet. Returns the project's root. Its packages still need `npm install`. */
char *tdad_example_write (const char *folder, GError **error);
