#pragma once
#include <glib.h>

/* What can be told from a test file's text, which may be NULL, without running it. */

/* The titles, without their groups, of the tests that it declares and does not skip, as a set.
 * Only in a language that has a pattern for them, and only titles that are spelled out. */
GHashTable *tdad_test_text_list_titles (const char *path, const char *text);

/* The piece of it that reads source code as text, or NULL if it has none. */
char *tdad_test_text_find_structural (const char *text);
