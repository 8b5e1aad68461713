#pragma once
#include <glib.h>

/* Code as a reviewer must see it. What would be invisible, or would reorder or hide the text around
 * it, is spelled out: `‹U+202E›` for a character, and `‹0xFF›` for a byte that is not UTF-8. */

/* Valid UTF-8 that is safe to print to a terminal. Tabs and line ends, LF or CRLF, stay. */
char *tdad_visible_text_new (const char *bytes, gsize length);

/* The same, but only for control characters and bytes that are not UTF-8. For text that an agent
 * may get, and copy from. */
char *tdad_visible_text_new_printable (const char *bytes, gsize length);

/* The first thing in @text that is spelled out, and its @length in bytes; else NULL. */
const char *tdad_visible_text_find (const char *text, gsize *length);
