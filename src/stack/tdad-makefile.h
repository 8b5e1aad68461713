#pragma once

#include <glib.h>

/* Reads a Makefile's text without running make, which would run the file's own commands. */

/* Blocks. The text of the Makefile in @folder, or NULL. */
char *tdad_makefile_read (const char *folder);

/* The recipe lines of @target and of the named targets that it needs or calls, at any depth. Rules
 * that make files are left out. NULL if there is no such target. */
GPtrArray *tdad_makefile_list_recipes (const char *text, const char *target);
