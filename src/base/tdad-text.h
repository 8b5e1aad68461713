#pragma once
#include <glib.h>

/* Small helpers for strings, and for lists and sets of strings. */

/* What a program printed, as valid UTF-8 without colour codes or other control characters. */
char *tdad_text_from_output (const char *bytes, gsize length);

/* @text on one line, cut to @max_chars with an ellipsis. Safe to print to a terminal. */
char *tdad_text_to_line (const char *text, glong max_chars);

/* @text with CRLF line endings turned into LF. */
char *tdad_text_with_lf (const char *text);

/* What follows the byte order mark, if there is one. */
const char *tdad_text_skip_bom (const char *text);

/* NULL counts as blank. */
gboolean tdad_text_is_blank (const char *text);

/* Whether the regular expression matches anywhere in @text, which may be NULL or any bytes. */
gboolean tdad_text_matches (const char *pattern, const char *text);

/* The first group of the first match, or NULL. @text may be NULL. */
char *tdad_text_capture (const char *pattern, const char *text);

/* Joins the first few @names with commas, and says how many more there are. */
char *tdad_text_list (GPtrArray *names);
char *tdad_text_list_strings (const char *const *names);

/* Sets @list to a copy of @strings, or with NULL to an empty list. */
void tdad_text_replace_strings (GStrv *list, const char *const *strings);

/* Replaces each `{name}` in one pass, so a value is never searched for further names.
 * Takes pairs of name and value, then NULL. Other braces stay. */
char *tdad_text_fill (const char *text, ...) G_GNUC_NULL_TERMINATED;

/* Appends to @tail, and drops its start so that it stays near @limit bytes. */
void tdad_text_keep_tail (GString *tail, GBytes *bytes, gsize limit);

/* For sorting a GPtrArray of strings. */
int tdad_text_compare (gconstpointer a, gconstpointer b);

/* A set of strings, which it owns. */
GHashTable *tdad_text_set_new (void);

/* Copies of the keys of any table of strings, sorted. Its data ends with NULL. */
GPtrArray *tdad_text_set_list (GHashTable *set);
