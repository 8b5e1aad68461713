#pragma once
#include <glib.h>

/* Regular expressions that are compiled once, since a plan is matched line by line. @pattern must
 * be a literal. Any thread may call these. */

GRegex *tdad_import_get_regex (const char *pattern);

gboolean tdad_import_matches (const char *pattern, const char *text);

/* The first group, or NULL if there is no match. */
char *tdad_import_capture (const char *pattern, const char *text);

/* @text with each match replaced by @replacement, which may refer to groups. */
char *tdad_import_replace (const char *pattern, const char *text, const char *replacement);
