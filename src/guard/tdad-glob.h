#pragma once
#include <glib.h>

/* Patterns for paths, in which `*` stays within a name and `**` crosses folders. */

gboolean tdad_glob_matches (const char *pattern, const char *path);

/* As in .gitignore: a name matches at any depth, and a folder covers what is in it. */
gboolean tdad_glob_covers (const char *pattern, const char *path);

/* @to, with each wildcard replaced by what the next one of its kind matched in @from. NULL if
 * @path does not match @from. */
char *tdad_glob_map (const char *from, const char *to, const char *path);
